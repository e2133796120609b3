"""Every result at once: all against all in a round robin, and otherwise round by round."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from core.web import filters
from tournaments.pairing import Format
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.public.standings import group_name
from tournaments.presenters.public.workings import OUTCOME_LABELS
from tournaments.selectors import Listed
from tournaments.tiebreaks import Cell, Outcome, Row

LARGEST_SQUARE = 24
"""Beyond this, a column for each opponent is mostly empty and too wide to follow."""


_OWN_BOX = '<td class="own"></td>'


@dataclass(frozen=True, slots=True)
class CrossLine:
    number: int
    entry: Listed
    points: float
    boxes: SafeString
    """Its cells, as HTML: 256 teams have 65,000, which would take a template nine seconds."""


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
    tournament = showing.tournament
    square = tournament.format == Format.ROUND_ROBIN and len(rows) <= LARGEST_SQUARE
    numbers = {} if square else {row.entry: str(number) for number, row in enumerate(rows, 1)}
    mark = _marker(showing, numbers)

    def boxes(row: Row) -> SafeString:
        if not square:
            return SafeString("".join(f"<td>{mark(cell)}</td>" for cell in row.cells))
        met: dict[tuple[int, ...], str] = defaultdict(str)
        for cell in row.cells:
            met[cell.opponents] += mark(cell)
        each = (_OWN_BOX if other is row else f"<td>{met[other.entry,]}</td>" for other in rows)
        return SafeString("".join(each))

    lines = [
        CrossLine(number, showing.entries[row.entry], row.ranking_points, boxes(row))
        for number, row in enumerate(rows, 1)
    ]
    scaled = any(row.ranking_points != row.points for row in rows)
    title = group_name(group) if tournament.groups > 1 else ""
    columns = len(rows) if square else len(rows[0].cells)
    return Crosstable(title, square, scaled, range(1, columns + 1), lines)


def _marker(showing: Showing, numbers: dict[int, str]) -> Callable[[Cell], str]:
    """`numbers` are the opponents' lines, where the column does not already say."""
    letters = {outcome: escape(letter) for outcome, letter in outcome_letters().items()}
    labels = {outcome: escape(label) for outcome, label in OUTCOME_LABELS.items()}
    total = cache(lambda points: filters.number(points) if points < 0 else points)

    @cache
    def known_by(opponents: tuple[int, ...]) -> tuple[str, str]:
        lines = " & ".join(numbers[pk] for pk in opponents if pk in numbers)
        return escape(showing.name_of(*opponents)), escape(lines)

    def mark(cell: Cell) -> str:
        names, lines = known_by(cell.opponents)
        if letter := letters.get(cell.outcome):
            score = f"<bdi>{total(cell.scored)}</bdi> : <bdi>{total(cell.conceded)}</bdi>"
            content = f"<b>{letter}</b> {lines} <small>{score}</small>"
        else:
            content = f"{lines} <small>{labels[cell.outcome]}</small>"
        return f'<span class="mark {cell.outcome}" title="{names}">{content}</span>'

    return mark
