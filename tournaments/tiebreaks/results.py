"""What happened in each round: the facts that both pairing and standings read."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Side = Literal["a", "b"]


class ByeKind(StrEnum):
    BYE = "bye"
    HALF_BYE = "half_bye"
    ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class Bye:
    entry: int
    kind: ByeKind = ByeKind.BYE


@dataclass(frozen=True, slots=True)
class Result:
    """A confirmed result. No winner is a draw or, in a walkover, a loss for both sides."""

    winner: Side | None
    totals: tuple[int, int] = (0, 0)
    walkover: bool = False


@dataclass(frozen=True, slots=True)
class Pairing:
    """One match. A side is one entry, or two in a mixer; `slot` is its place in a bracket."""

    a: tuple[int, ...]
    b: tuple[int, ...]
    result: Result | None = None
    slot: str = ""

    @property
    def entries(self) -> tuple[int, ...]:
        return self.a + self.b


@dataclass(frozen=True, slots=True)
class Round:
    """An entry that a round does not name was absent from it.

    `line_up` fixes the draw that the round belongs to, so that a later change of seeds or results
    cannot redraw it: the groups of a round robin, or one tuple with a bracket's seeding.
    """

    pairings: tuple[Pairing, ...]
    byes: tuple[Bye, ...] = ()
    line_up: tuple[tuple[int, ...], ...] = ()

    @property
    def in_bracket(self) -> bool:
        return any(pairing.slot for pairing in self.pairings)


@dataclass(frozen=True, slots=True)
class Points:
    win: float = 2
    draw: float = 1
    loss: float = 0


class System(StrEnum):
    """Decides what a round that was not played is worth."""

    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    MIXER = "mixer"
