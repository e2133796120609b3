"""What a game needs to make up a hand for the demo."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from scoring.rules.hands import side_of


@dataclass(frozen=True)
class Table:
    """Four players, by seat. Skill and daring are in tricks of a 13-trick hand."""

    chance: Random
    skill: Sequence[float]
    daring: Sequence[float]

    def edge(self, seat: int) -> float:
        """How much better that seat's side is than the other."""
        return sum(
            skill if side_of(place) == side_of(seat) else -skill
            for place, skill in enumerate(self.skill)
        )
