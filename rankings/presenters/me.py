"""What the home page opens with, on a phone where someone has said "This is me"."""

from dataclasses import dataclass
from functools import cached_property

from clubs.models import Player
from rankings.selectors.leaderboards import Leaderboard, Row, main_game
from rankings.selectors.next_tables import NextTable, next_tables
from rankings.selectors.players import PlayerHistory, games_of

RESULTS = 3


@dataclass(frozen=True)
class Me:
    player: Player
    insider: bool

    @property
    def stream(self) -> str:
        return f"/live/clubs/{self.player.club.slug}/players/{self.player.pk}/?page=me"

    @cached_property
    def tables(self) -> list[NextTable]:
        return next_tables(self.player, insider=self.insider)

    @cached_property
    def board(self) -> Leaderboard:
        """Of the game that the player has played most."""
        club = self.player.club
        game = next(iter(games_of(self.player)), None) or main_game(club)
        return Leaderboard(club, game, insider=self.insider)

    @cached_property
    def summary(self) -> Row | None:
        return PlayerHistory(self.board, self.player).summary()

    @property
    def results(self) -> list[Row]:
        return self.summary["latest"][:RESULTS] if self.summary else []
