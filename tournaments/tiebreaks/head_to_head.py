"""The mini-table of the matches among entries that are level."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from .records import Cell, tidy
from .results import Points


@dataclass(frozen=True, slots=True)
class MiniRow:
    """`against` pairs each opponent met with the average points taken from them."""

    entry: int
    points: float
    against: tuple[tuple[int, float], ...]
    missing: int


@dataclass(frozen=True, slots=True)
class MiniTable:
    rows: tuple[MiniRow, ...]

    @property
    def complete(self) -> bool:
        return not any(row.missing for row in self.rows)


def separate(
    level: Sequence[int], played: Mapping[int, Sequence[Cell]], points: Points
) -> tuple[list[list[int]], dict[int, list[MiniTable]]]:
    """Split level entries into tiers, best first, with the tables each entry appeared in."""
    tiers: list[list[int]] = []
    tables: dict[int, list[MiniTable]] = {entry: [] for entry in level}
    waiting = [list(level)]
    while waiting:
        tier = waiting.pop()
        split = [tier]
        if len(tier) > 1:
            table = _mini_table(tier, played)
            for entry in tier:
                tables[entry].append(table)
            split = _by_points(table) if table.complete else _out_of_reach(table, points)
        if len(split) == 1:
            tiers.append(tier)
        else:
            waiting.extend(reversed(split))
    return tiers, tables


def _mini_table(level: Sequence[int], played: Mapping[int, Sequence[Cell]]) -> MiniTable:
    members = set(level)
    rows = []
    for entry in level:
        meetings = defaultdict(list)
        for cell in played[entry]:
            for opponent in cell.opponents:
                if opponent in members:
                    meetings[opponent].append(cell.points)
        against = tuple((opponent, fmean(taken)) for opponent, taken in meetings.items())
        total = tidy(sum(taken for _, taken in against))
        rows.append(MiniRow(entry, total, against, missing=len(level) - 1 - len(against)))
    return MiniTable(tuple(sorted(rows, key=lambda row: -row.points)))


def _by_points(table: MiniTable) -> list[list[int]]:
    return [[row.entry for row in rows] for _, rows in groupby(table.rows, lambda row: row.points)]


def _out_of_reach(table: MiniTable, points: Points) -> list[list[int]]:
    def at_worst(row: MiniRow) -> float:
        return tidy(row.points + row.missing * points.loss)

    def at_best(row: MiniRow) -> float:
        return tidy(row.points + row.missing * points.win)

    rows = sorted(table.rows, key=at_worst, reverse=True)
    placed = []
    while len(rows) > 1 and all(at_best(row) < at_worst(rows[0]) for row in rows[1:]):
        placed.append([rows.pop(0).entry])
    return [*placed, [row.entry for row in rows]]
