"""The tie-breaks that add up one part for each round."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from .head_to_head import MiniTable
from .records import MISSED, PLAYED, WALKOVERS, WINS, Cell, Outcome, tidy
from .results import Points, System


class Tiebreak(StrEnum):
    HEAD_TO_HEAD = "head_to_head"
    BUCHHOLZ = "buchholz"
    BUCHHOLZ_CUT1 = "buchholz_cut1"
    SONNEBORN_BERGER = "sonneborn_berger"
    WINS = "wins"
    DIFFERENCE = "difference"
    SCORED = "scored"


class Basis(StrEnum):
    """Where a round's value in Buchholz or Sonneborn-Berger came from."""

    OPPONENT = "opponent"
    ADJUSTED_OPPONENT = "adjusted_opponent"  # their closing absences counted as draws
    OWN_POINTS = "own_points"
    OPPONENT_CAP = "opponent_cap"
    DRAWS_CAP = "draws_cap"


@dataclass(slots=True)
class Part:
    """What one round adds. `opponent_value` is the figure before any multiplying by points."""

    cell: Cell
    value: float
    opponent_value: float | None = None
    basis: Basis | None = None
    cut: bool = False


@dataclass(frozen=True, slots=True)
class _OwnParts(Sequence[Part]):
    """Parts that are made only when they are read, since most are never shown."""

    cells: Sequence[Cell]
    values: Sequence[int]

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __iter__(self) -> Iterator[Part]:
        return map(Part, self.cells, self.values)


@dataclass(frozen=True, slots=True)
class Explanation:
    """`value` is the sum of the parts not cut, times `scale`; head-to-head has tables instead."""

    value: float
    parts: Sequence[Part] = ()
    scale: float = 1
    mini_tables: tuple[MiniTable, ...] = ()


_OWN_VALUES: dict[Tiebreak, Callable[[Sequence[Cell]], list[int]]] = {
    Tiebreak.WINS: lambda cells: [int(cell.outcome in WINS) for cell in cells],
    Tiebreak.DIFFERENCE: lambda cells: [cell.scored - cell.conceded for cell in cells],
    Tiebreak.SCORED: lambda cells: [cell.scored for cell in cells],
}


class Measures:
    def __init__(self, lines: Mapping[int, Sequence[Cell]], system: System, points: Points) -> None:
        self._lines = lines
        self._swiss = system == System.SWISS
        self._draw = points.draw
        self._points = {entry: tidy(sum(c.points for c in line)) for entry, line in lines.items()}
        self._values = {entry: self._value_as_opponent(entry) for entry in lines}
        self._adjusted = {entry for entry in lines if self._values[entry] != self._points[entry]}
        self._opposed: dict[int, list[Part]] = {}
        self._parts: dict[Tiebreak, Callable[[int], Iterable[Part]]] = {
            Tiebreak.BUCHHOLZ: self._buchholz,
            Tiebreak.BUCHHOLZ_CUT1: self._buchholz_cut1,
            Tiebreak.SONNEBORN_BERGER: self._sonneborn_berger,
        }

    def explain(self, tiebreak: Tiebreak, entry: int, scale: float) -> Explanation:
        if tiebreak in _OWN_VALUES:
            pending = Outcome.PENDING
            cells = [cell for cell in self._lines[entry] if cell.outcome is not pending]
            values = _OWN_VALUES[tiebreak](cells)
            return Explanation(tidy(sum(values) * scale), _OwnParts(cells, values), scale)
        parts = tuple(self._parts[tiebreak](entry))
        total = sum(part.value for part in parts if not part.cut)
        return Explanation(tidy(total * scale), parts, scale)

    def _value_as_opponent(self, entry: int) -> float:
        value = self._points[entry]
        if self._swiss:
            for cell in reversed(self._lines[entry]):
                if cell.outcome not in MISSED:
                    break
                if cell.outcome == Outcome.ABSENT:
                    value += self._draw
        return tidy(value)

    def _buchholz(self, entry: int) -> list[Part]:
        if entry in self._opposed:
            return self._opposed[entry]
        parts = self._opposed[entry] = []
        for cell in self._lines[entry]:
            if cell.outcome in PLAYED or (cell.outcome in WALKOVERS and not self._swiss):
                value = self._opposition(cell)
                adjusted = not self._adjusted.isdisjoint(cell.opponents)
                basis = Basis.ADJUSTED_OPPONENT if adjusted else Basis.OPPONENT
                parts.append(Part(cell, value, value, basis))
            elif self._swiss and cell.outcome != Outcome.PENDING:
                parts.append(self._unplayed(entry, cell))
        return parts

    def _opposition(self, cell: Cell) -> float:
        if len(cell.opponents) == 1:
            return self._values[cell.opponents[0]]
        return tidy(sum(self._values[opponent] for opponent in cell.opponents))

    def _unplayed(self, entry: int, cell: Cell) -> Part:
        if cell.opponents:
            cap, basis = self._opposition(cell), Basis.OPPONENT_CAP
        else:
            cap, basis = tidy(len(self._lines[entry]) * self._draw), Basis.DRAWS_CAP
        own = self._points[entry]
        return Part(cell, own, own, Basis.OWN_POINTS) if own <= cap else Part(cell, cap, cap, basis)

    def _buchholz_cut1(self, entry: int) -> list[Part]:
        parts = self._buchholz(entry)
        missed = [part for part in parts if self._swiss and part.cell.outcome in MISSED]
        lowest = min(missed or parts, key=lambda part: part.value, default=None)
        return [replace(part, cut=True) if part is lowest else part for part in parts]

    def _sonneborn_berger(self, entry: int) -> list[Part]:
        return [
            Part(part.cell, tidy(part.value * part.cell.points), part.value, part.basis)
            for part in self._buchholz(entry)
        ]
