from typing import Any

from clubs.access import club_for
from clubs.api.base import ApiView, Shape
from rankings.selectors.leaderboards import Leaderboard, main_game, season_of


class BoardView(ApiView):
    def board(self, slug: str, shape: type[Shape]) -> tuple[Leaderboard, dict[str, Any]]:
        """The ratings that the query asks for, and the query."""
        club = club_for(self.actor, slug)
        query = self.query(shape)
        season = season_of(club, query["season"]) if "season" in query else None
        game = query.get("game") or main_game(club)
        return Leaderboard(club, game, season, insider=self.actor.has_role(club)), query
