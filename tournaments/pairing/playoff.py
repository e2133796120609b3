"""Who goes on from a league to its knockout, and where they stand in the draw."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from tournaments.tiebreaks import RankBy, Row, TieRuling, settle

from .layout import depth, seed_order


@dataclass(frozen=True, slots=True)
class Qualifiers:
    """`level_at_cut` names those, in or out, between whom only the seed decided."""

    seeded: tuple[int, ...]
    level_at_cut: tuple[int, ...]
    across_groups: tuple[int, ...] = ()
    """Those of different groups whose results are the same at the cut, before any ruling."""


def merit(row: Row, place: int, rank_by: RankBy = RankBy.POINTS) -> tuple[float, ...]:
    """Compare across groups: by place in the group, then per match, as groups differ in size."""
    matches = row.played or 1
    scored = sum(cell.scored for cell in row.cells)
    difference = scored - sum(cell.conceded for cell in row.cells)
    first = scored if rank_by == RankBy.SCORED else row.points
    return place, *(-figure / matches for figure in (first, row.points, difference, scored))


def qualify(
    rows: Sequence[Row],
    size: int,
    *,
    seeds: Mapping[int, int],
    withdrawn: Collection[int],
    rank_by: RankBy = RankBy.POINTS,
    rulings: Sequence[TieRuling] = (),
) -> Qualifiers:
    """Take the best `size` of `rows`, which are in order within each group."""
    staying = [row for row in rows if row.entry not in withdrawn]
    taken: Counter[int] = Counter()
    merits = {}
    for row in staying:
        taken[row.group] += 1
        merits[row.entry] = merit(row, taken[row.group], rank_by)
    at_cut = sorted(merits.values())[size - 1 : size + 1]
    tie = [entry for entry in merits if at_cut == [merits[entry]] * 2]
    for turn, place in enumerate(settle(tie, rulings)):
        for entry in place:
            merits[entry] += (turn,)
    staying.sort(key=lambda row: (merits[row.entry], seeds[row.entry]))
    through, out = staying[:size], staying[size:]
    level = {
        row.entry
        for one in through
        for other in out
        if (one.group, one.rank) == (other.group, other.rank)
        or merits[one.entry] == merits[other.entry]
        for row in (one, other)
    }
    draw = _Draw(through, [merits[row.entry][0] for row in through])
    if len(taken) > 1:
        draw.keep_groups_apart()
    return Qualifiers(
        tuple(row.entry for row in draw.rows),
        tuple(row.entry for row in staying if row.entry in level),
        tuple(tie),
    )


class _Draw:
    def __init__(self, rows: Sequence[Row], tiers: Sequence[float]) -> None:
        self.rows = list(rows)
        self.tiers = tiers
        self.depth = depth(len(rows))
        self.lines = {seed - 1: line for line, seed in enumerate(seed_order(len(rows)))}
        # One meeting in an earlier round outweighs any number in later ones.
        self.weights = [len(rows) ** (2 * (self.depth - r)) for r in range(self.depth + 1)]

    def keep_groups_apart(self) -> None:
        """Swap seeds while it helps: equals first, low seeds first, and never a bye away."""
        byes = 2**self.depth - len(self.rows)
        swaps = sorted(
            ((i, j) for i, j in combinations(range(len(self.rows)), 2) if (i < byes) == (j < byes)),
            key=lambda swap: (self.tiers[swap[1]] - self.tiers[swap[0]], -swap[0], swap[1]),
        )
        for reach in (0, 1, 2):
            near = [(i, j) for i, j in swaps if self.tiers[j] - self.tiers[i] <= reach]
            while sum(self._swap_if_better(i, j) for i, j in near):
                pass

    def _swap_if_better(self, i: int, j: int) -> bool:
        rows = self.rows
        if rows[i].group == rows[j].group:
            return False
        before = self._closeness(i) + self._closeness(j)
        rows[i], rows[j] = rows[j], rows[i]
        if self._closeness(i) + self._closeness(j) < before:
            return True
        rows[i], rows[j] = rows[j], rows[i]
        return False

    def _closeness(self, seed: int) -> int:
        line, group = self.lines[seed], self.rows[seed].group
        return sum(
            self.weights[(line ^ self.lines[other]).bit_length()]
            for other, row in enumerate(self.rows)
            if row.group == group and other != seed
        )
