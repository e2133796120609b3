"""Every result at once: all against all in a round robin, and otherwise round by round."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import pgettext

from tournaments.pairing import Format
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.public.standings import group_name
from tournaments.presenters.public.workings import Meeting, meeting_of
from tournaments.selectors import Listed
from tournaments.tiebreaks import Cell, Outcome, Row

LARGEST_SQUARE = 24
"""Beyond this, a column for each opponent is mostly empty and too wide to follow."""


@dataclass(frozen=True, slots=True)
class Mark:
    meeting: Meeting
    letter: str
    opponents: str
    """Their line numbers, where the column does not already say."""


@dataclass(frozen=True, slots=True)
class CrossLine:
    number: int
    entry: Listed
    points: float
    boxes: list[list[Mark] | None]
    """None where an entry would meet itself."""


@dataclass(frozen=True, slots=True)
class Crosstable:
    title: str
    square: bool
    scaled: bool
    columns: range
    lines: list[CrossLine]


def outcome_letters() -> dict[Outcome, str]:
    return {
        Outcome.WON: pgettext("a win, in one letter", "W"),
        Outcome.DRAWN: pgettext("a draw, in one letter", "D"),
        Outcome.LOST: pgettext("a loss, in one letter", "L"),
    }


def lay_out_crosstables(showing: Showing) -> list[Crosstable]:
    if not (showing.started and showing.has_league):
        return []
    groups = groupby(showing.standings.league, lambda row: row.group)
    return [_crosstable(showing, number, list(rows)) for number, rows in groups]


def _crosstable(showing: Showing, group: int, rows: list[Row]) -> Crosstable:
    tournament, letters = showing.tournament, outcome_letters()
    square = tournament.format == Format.ROUND_ROBIN and len(rows) <= LARGEST_SQUARE
    numbers = {row.entry: number for number, row in enumerate(rows, 1)}

    def mark(cell: Cell) -> Mark:
        others = [] if square else [str(numbers[pk]) for pk in cell.opponents if pk in numbers]
        return Mark(meeting_of(showing, cell), letters.get(cell.outcome, ""), " & ".join(others))

    def boxes(row: Row) -> list[list[Mark] | None]:
        if not square:
            return [[mark(cell)] for cell in row.cells]
        met = defaultdict(list)
        for cell in row.cells:
            met[cell.opponents].append(mark(cell))
        return [None if other is row else met[other.entry,] for other in rows]

    lines = [
        CrossLine(number, showing.entries[row.entry], row.ranking_points, boxes(row))
        for number, row in enumerate(rows, 1)
    ]
    scaled = any(row.ranking_points != row.points for row in rows)
    title = group_name(group) if tournament.groups > 1 else ""
    return Crosstable(title, square, scaled, range(1, len(lines[0].boxes) + 1), lines)
