"""Order entries by points, then by each tie-break in turn."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from itertools import groupby
from typing import Generic, TypeVar

from .head_to_head import separate
from .measures import Explanation, Measures, Tiebreak
from .records import PLAYED, WALKOVERS, Cell, Outcome, crosstable, tidy
from .results import Points, Round, System
from .rulings import TieRuling, settle

DEFAULT_TIEBREAKS = {
    System.SWISS: (Tiebreak.BUCHHOLZ_CUT1, Tiebreak.BUCHHOLZ, Tiebreak.DIFFERENCE),
    System.ROUND_ROBIN: (Tiebreak.HEAD_TO_HEAD, Tiebreak.DIFFERENCE, Tiebreak.SCORED),
    System.MIXER: (Tiebreak.DIFFERENCE, Tiebreak.SCORED),
}
_STANDARD_POINTS = Points()
E = TypeVar("E")


class RankBy(StrEnum):
    POINTS = "points"
    SCORED = "scored"


@dataclass(frozen=True, slots=True)
class Tally(Generic[E]):
    """One entry's place and figures. Walkovers count in `played`, `won` and `lost`; byes do not.

    `points` is after `penalty`. The order follows `ranking_points`, which differs only in a
    mixer, where it is scaled up to the number of matches of whoever played most. So is `scored`.
    """

    rank: int
    entry: E
    group: int
    played: int
    won: int
    drawn: int
    lost: int
    byes: int
    points: float
    penalty: float
    ranking_points: float
    _: KW_ONLY
    scored: float = 0
    still_in: bool = False
    """It can yet win the bracket, so its `rank` of 1 is no place."""
    by_ruling: bool = False
    """An organiser settled the tie that it was in."""
    disqualified: bool = False
    voided: bool = False
    may_have_title: bool = True
    in_hand: int = 0
    """In a league, how many fewer it has played than whoever in its group has played most."""


@dataclass(frozen=True, slots=True)
class Row(Tally[int]):
    """A tally with its workings.

    `decided_by` is the last tie-break that parted this entry from others on its points.
    """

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
    rank_by: RankBy = RankBy.POINTS,
    rulings: Sequence[TieRuling] = (),
    disqualified: Collection[int] = (),
    voided: Collection[int] = (),
) -> list[Row]:
    """Rank each group by itself. Give each in seed order, which orders entries sharing a rank."""
    entries = (entry for group in groups for entry in group)
    lines = crosstable(entries, rounds, system, points, voided)
    order = DEFAULT_TIEBREAKS[system] if tiebreaks is None else tuple(map(Tiebreak, tiebreaks))
    ranking = _Ranking(lines, system, points, order, penalties or {}, rank_by)
    rows: list[Row] = []
    for number, group in enumerate(groups, 1):
        first = len(rows)
        for tie in ranking.ties(group, behind=voided, last=disqualified):
            places = settle(tie, rulings)
            for place in places:
                rank = len(rows) - first + 1
                rows += [
                    ranking.row(
                        entry,
                        rank,
                        number,
                        by_ruling=len(places) > 1,
                        disqualified=entry in disqualified,
                        voided=entry in voided,
                    )
                    for entry in place
                ]
    return rows


class _Ranking:
    def __init__(
        self,
        lines: Mapping[int, Sequence[Cell]],
        system: System,
        points: Points,
        order: Sequence[Tiebreak],
        penalties: Mapping[int, float],
        rank_by: RankBy,
    ) -> None:
        self.lines = lines
        self.points = points
        self.order = order
        self.penalties = penalties
        self.rank_by = rank_by
        self.measures = Measures(lines, system, points)
        counted = PLAYED if system == System.SWISS else PLAYED | WALKOVERS
        self.played = {e: [c for c in line if c.outcome in counted] for e, line in lines.items()}
        self.scales = _scales(lines) if system == System.MIXER else dict.fromkeys(lines, 1)
        self.earned = {entry: sum(cell.points for cell in line) for entry, line in lines.items()}
        self.explained: dict[int, dict[Tiebreak, Explanation]] = {entry: {} for entry in lines}
        self.decided_by: dict[int, Tiebreak] = {}

    def ties(
        self, group: Sequence[int], *, behind: Collection[int], last: Collection[int]
    ) -> list[list[int]]:
        """Best first, those who are level after every tie-break, each in the group's order."""
        tiers = _split(group, lambda entry: -2 if entry in last else -(entry in behind))
        if self.rank_by == RankBy.SCORED:
            tiers = [part for tier in tiers for part in _split(tier, self._scored)]
        tiers = [part for tier in tiers for part in _split(tier, self._ranking_points)]
        for tiebreak in self.order:
            tiers = [part for tier in tiers for part in self._apply(tiebreak, tier)]
        seeds = {entry: seed for seed, entry in enumerate(group)}
        return [sorted(tier, key=seeds.__getitem__) for tier in tiers]

    def _scored(self, entry: int) -> float:
        return tidy(sum(cell.scored for cell in self.lines[entry]) * self.scales[entry])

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

    def row(
        self,
        entry: int,
        rank: int,
        group: int,
        *,
        by_ruling: bool,
        disqualified: bool,
        voided: bool,
    ) -> Row:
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
            scored=self._scored(entry),
            by_ruling=by_ruling,
            disqualified=disqualified,
            voided=voided,
            may_have_title=not (disqualified or voided),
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
