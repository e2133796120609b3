"""What the views of a club's ratings share."""

from functools import cached_property

from clubs.api.base import ClubView
from rankings.selectors.leaderboards import Leaderboard, main_game, season_of


class BoardView(ClubView):
    @cached_property
    def board(self) -> Leaderboard:
        """The ratings that the query asks for."""
        club, query = self.club, self.query()
        season = season_of(club, query["season"]) if "season" in query else None
        return Leaderboard(club, query.get("game") or main_game(club), season, insider=self.insider)
