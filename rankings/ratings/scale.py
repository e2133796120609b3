"""The rating that players see, and what follows from it alone."""

from math import erfc, hypot, sqrt
from typing import NamedTuple

START = 1500
PROVISIONAL_MATCHES = 10
# One standard deviation of a match's luck, in points. It gives Elo's familiar odds: a team that
# averages 100 points more wins about 63% of the time.
LUCK = 600


class Rating(NamedTuple):
    """Whole points, so that a forecast uses the very numbers on the page.

    `uncertainty` is one standard deviation.
    """

    value: int
    uncertainty: int
    provisional: bool


def chance(a: tuple[Rating, Rating], b: tuple[Rating, Rating]) -> float:
    """The chance that side `a` beats side `b`. Uncertainty pulls it toward a half."""
    (a1, a2), (b1, b2) = a, b
    lead = a1.value + a2.value - b1.value - b2.value
    doubt = a1.uncertainty**2 + a2.uncertainty**2 + b1.uncertainty**2 + b2.uncertainty**2
    raw = erfc(-lead / sqrt(2 * (LUCK**2 + doubt))) / 2
    return min(max(raw, 0.001), 0.999)


def team_rating(first: Rating, second: Rating) -> Rating:
    """The partners' average, provisional while either of them is."""
    return Rating(
        value=(first.value + second.value + 1) // 2,
        uncertainty=round(hypot(first.uncertainty, second.uncertainty) / 2),
        provisional=first.provisional or second.provisional,
    )
