"""A finished match, as the ratings need it."""

from dataclasses import dataclass
from math import isfinite
from typing import Literal

from core.errors import Invalid
from core.errors import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Result:
    """`winner` is None for a draw. Leave `totals` out where they are no margin."""

    a: tuple[int, int]
    b: tuple[int, int]
    winner: Literal["a", "b"] | None
    totals: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        if len(self.a) != 2 or len(self.b) != 2 or len({*self.a, *self.b}) != 4:
            raise Invalid(_("A rated match needs four different players, two on each side."))
        if self.winner not in ("a", "b", None):
            raise Invalid(_("The winner is side a or side b, not %(side)s."), side=self.winner)
        if self.totals is not None and not all(map(isfinite, self.totals)):
            raise Invalid(_("A rated match needs a number for each side's total."))

    @property
    def margin(self) -> float | None:
        """The winners' lead as a share of the larger total, or None if they had no lead.

        A share needs no target and no unit, so a match to 31, a match to 61 and an imported score
        compare, and exported totals are enough to give the same ratings again.
        """
        if self.totals is None or self.winner is None:
            return None
        won, lost = self.totals if self.winner == "a" else self.totals[::-1]
        if won <= lost:
            return None
        larger = max(abs(won), abs(lost))
        return won / larger - lost / larger
