"""What a game says about its hands and its score, as sentences with gaps.

A page fills the gaps on the server, and on the phone while hands are waiting to be sent.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple, TypeVar

from scoring.rules.hands import HandFacts
from scoring.rules.protocol import Position, Rules

R = TypeVar("R", bound=Rules)


class Phrase(NamedTuple):
    """A key of `Wording.words`, and what goes in its gaps.

    The gap `side` takes "a" or "b", and `player` and `partner` take a seat. They are shown as
    names. A side that has no name is "we" or "they" if there is a key that ends in `_a` or `_b`.
    """

    key: str
    gaps: Mapping[str, int | str | None] = {}


class Wording(ABC, Generic[R]):
    words: ClassVar[Mapping[str, str]]
    """`opens` says what the seat after the dealer does. An outcome with no notes needs one too."""

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @abstractmethod
    def notes(self, hand: HandFacts, outcome: str) -> Mapping[int, Phrase]:
        """What the sheet says under a played hand's totals, by the index of the side or seat."""

    @abstractmethod
    def summary(self, hand: HandFacts) -> list[Phrase]:
        """A hand away from the sheet, as in the history. Never a redeal or an adjustment."""

    def standing(self, position: Position) -> list[Phrase]:
        """What the sides still need, where the totals do not show it."""
        return []

    def in_play(self, hand: HandFacts) -> list[Phrase]:
        """The bid of the hand being played, and what it means."""
        return []
