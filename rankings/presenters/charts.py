"""The geometry of a line chart, in a box 100 units square that the page stretches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from typing import Self

_MOST_INTERVALS = 7


@dataclass(frozen=True)
class Plot:
    ticks: range
    last_x: int

    @classmethod
    def around(cls, values: Sequence[int], last_x: int) -> Self:
        """With round ticks that take in every value."""
        low, high = min(values), max(values)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(s for s in steps if ceil(high / s) - floor(low / s) <= _MOST_INTERVALS)
        first = floor(low / step) * step
        return cls(range(first, max(ceil(high / step) * step, first + step) + 1, step), last_x)

    def y(self, value: int) -> str:
        """As text, since a template would write a number with the language's own decimal mark."""
        return f"{100 - 100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.1f}"

    @property
    def rules(self) -> list[str]:
        return [self.y(tick) for tick in self.ticks]

    def points(self, pairs: Iterable[tuple[int, int]]) -> str:
        return " ".join(f"{100 * x / max(self.last_x, 1):.1f},{self.y(y)}" for x, y in pairs)
