"""The scoreboard that a stream lays over its video."""

from dataclasses import dataclass

from django.template.loader import render_to_string

from scoring.models import Match
from scoring.presenters.board import Board, Column
from scoring.protocols import Series, series_in_event
from scoring.rules import SIDES, Score
from scoring.selectors.sheets import load_sheet
from scoring.services.rematches import latest_at_table


@dataclass(frozen=True)
class Scoreboard:
    """It goes out to the public, so it shows hidden players under their aliases."""

    series: Series
    board: Board

    @classmethod
    def following(cls, match: Match) -> "Scoreboard":
        """A final score stays up until the same sides have begun their next match."""
        series = series_in_event(match) or _rematches_up_to(latest_at_table(match))
        begun = [each for each in series.matches if each.hand_count or each.result or each.in_play]
        shown = begun[-1] if begun else series.matches[-1]
        return cls(series, Board(load_sheet(shown), insider=False))

    @property
    def rows(self) -> list[tuple[Column, int | None]]:
        """Each side's column, and the matches that it has won if they play more than one."""
        wins = self.series.wins
        return [(column, wins and wins.of(column.side)) for column in self.board.columns]


def scoreboard_html(match: Match | None) -> str:
    scoreboard = match and Scoreboard.following(match)
    shown = scoreboard if scoreboard and not scoreboard.board.match.deleted_at else None
    return render_to_string("scoring/scoreboard.html#live", {"scoreboard": shown})


def _rematches_up_to(latest: Match) -> Series:
    matches, earlier = [latest], latest.previous
    while earlier and _sides(earlier) == _sides(latest):
        if not earlier.deleted_at:
            matches.insert(0, earlier)
        earlier = earlier.previous
    wins = Score(*(sum(match.winner == side for match in matches) for side in SIDES))
    return Series(matches, wins if len(matches) > 1 else None)


def _sides(match: Match) -> tuple[object, ...]:
    seats = match.player_ids
    return {*seats[0::2]}, {*seats[1::2]}, match.name_a, match.name_b
