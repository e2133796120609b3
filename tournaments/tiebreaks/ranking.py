"""Order entries by points, then by each tie-break in turn."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from .head_to_head import separate
from .measures import Explanation, Measures, Tiebreak
from .records import PLAYED, WALKOVERS, Cell, Outcome, crosstable, tidy
from .results import Points, Round, System

DEFAULT_TIEBREAKS = {
    System.SWISS: (Tiebreak.BUCHHOLZ_CUT1, Tiebreak.BUCHHOLZ, Tiebreak.DIFFERENCE),
    System.ROUND_ROBIN: (Tiebreak.HEAD_TO_HEAD, Tiebreak.DIFFERENCE, Tiebreak.SCORED),
    System.MIXER: (Tiebreak.DIFFERENCE, Tiebreak.SCORED),
}
_STANDARD_POINTS = Points()


@dataclass(frozen=True, slots=True)
class Row:
    """One entry's standing. Walkovers count in `played`, `won` and `lost`; byes stand apart.

    `points` is after `penalty`. The order follows `ranking_points`, which differs only in a
    mixer, where it is scaled up to the number of matches of whoever played most. `decided_by` is
    the last tie-break that parted this entry from others on its points.
    """

    rank: int
    entry: int
    group: int
    played: int
    won: int
    drawn: int
    lost: int
    byes: int
    points: float
    penalty: float
    ranking_points: float
    tiebreaks: Mapping[Tiebreak, Explanation]
    decided_by: Tiebreak | None
    cells: tuple[Cell, ...]


def rank_entries(
    groups: Sequence[Sequence[int]],
    rounds: Sequence[Round],
    *,
    system: System,
    points: Points = _STANDARD_POINTS,
    tiebreaks: Sequence[Tiebreak] | None = None,
    penalties: Mapping[int, float] | None = None,
) -> list[Row]:
    """Rank each group by itself. Give each in seed order, which orders entries sharing a rank."""
    lines = crosstable((entry for group in groups for entry in group), rounds, system, points)
    order = DEFAULT_TIEBREAKS[system] if tiebreaks is None else tuple(map(Tiebreak, tiebreaks))
    ranking = _Ranking(lines, system, points, order, penalties or {})
    return [row for number, group in enumerate(groups, 1) for row in ranking.rows(group, number)]


class _Ranking:
    def __init__(
        self,
        lines: Mapping[int, Sequence[Cell]],
        system: System,
        points: Points,
        order: Sequence[Tiebreak],
        penalties: Mapping[int, float],
    ) -> None:
        self.lines = lines
        self.points = points
        self.order = order
        self.penalties = penalties
        self.measures = Measures(lines, system, points)
        counted = PLAYED if system == System.SWISS else PLAYED | WALKOVERS
        self.played = {e: [c for c in line if c.outcome in counted] for e, line in lines.items()}
        self.scales = _scales(lines) if system == System.MIXER else dict.fromkeys(lines, 1)
        self.earned = {entry: sum(cell.points for cell in line) for entry, line in lines.items()}
        self.explained: dict[int, dict[Tiebreak, Explanation]] = {entry: {} for entry in lines}
        self.decided_by: dict[int, Tiebreak] = {}

    def rows(self, group: Sequence[int], number: int) -> list[Row]:
        tiers = _split(group, self._ranking_points)
        for tiebreak in self.order:
            tiers = [part for tier in tiers for part in self._apply(tiebreak, tier)]
        seeds = {entry: seed for seed, entry in enumerate(group)}
        rows: list[Row] = []
        for tier in tiers:
            rank = len(rows) + 1
            rows += [
                self._row(entry, rank, number) for entry in sorted(tier, key=seeds.__getitem__)
            ]
        return rows

    def _ranking_points(self, entry: int) -> float:
        return tidy(self.earned[entry] * self.scales[entry] - self.penalties.get(entry, 0))

    def _apply(self, tiebreak: Tiebreak, level: list[int]) -> list[list[int]]:
        if tiebreak == Tiebreak.HEAD_TO_HEAD:
            tiers, tables = separate(level, self.played, self.points)
            first = {row.entry: row.points for table in tables[level[0]][:1] for row in table.rows}
            found = {e: Explanation(first.get(e, 0), mini_tables=tuple(tables[e])) for e in level}
        else:
            found = {e: self.measures.explain(tiebreak, e, self.scales[e]) for e in level}
            tiers = _split(level, lambda entry: found[entry].value)
        for entry in level:
            self.explained[entry][tiebreak] = found[entry]
            if len(tiers) > 1:
                self.decided_by[entry] = tiebreak
        return tiers

    def _row(self, entry: int, rank: int, group: int) -> Row:
        count = Counter(cell.outcome for cell in self.lines[entry])
        won = count[Outcome.WON] + count[Outcome.WALKOVER_WON]
        lost = count[Outcome.LOST] + count[Outcome.WALKOVER_LOST]
        penalty = self.penalties.get(entry, 0)
        return Row(
            rank=rank,
            entry=entry,
            group=group,
            played=won + count[Outcome.DRAWN] + lost,
            won=won,
            drawn=count[Outcome.DRAWN],
            lost=lost,
            byes=count[Outcome.BYE] + count[Outcome.HALF_BYE],
            points=tidy(self.earned[entry] - penalty),
            penalty=penalty,
            ranking_points=self._ranking_points(entry),
            tiebreaks=self.explained[entry],
            decided_by=self.decided_by.get(entry),
            cells=tuple(self.lines[entry]),
        )


def _split(entries: Sequence[int], value: Callable[[int], float]) -> list[list[int]]:
    return [list(tier) for _, tier in groupby(sorted(entries, key=value, reverse=True), value)]


def _scales(lines: Mapping[int, Sequence[Cell]]) -> dict[int, float]:
    """At most double, or someone who won once and went home would win the night."""
    scoring = PLAYED | WALKOVERS | {Outcome.HALF_BYE}
    counts = {e: sum(cell.outcome in scoring for cell in line) for e, line in lines.items()}
    most = max(counts.values(), default=0)
    return {
        entry: min(most / count, 2) if 0 < count < most else 1 for entry, count in counts.items()
    }
