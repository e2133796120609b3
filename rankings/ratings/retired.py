"""Released names that the method has no more use for, since it gives experience no weight."""

from collections.abc import Sequence
from typing import NamedTuple

from rankings.ratings.theories import Fit, Skill, strength


class Evidence(NamedTuple):
    size: float
    trust: float
    experience: float
    pace: float


def experience(played: int) -> float:
    return played / (played + 20)


def estimate(
    fits: Sequence[Fit], weights: Sequence[float], skills: Sequence[Skill], played: int
) -> tuple[float, float]:
    return strength(weights, skills)
