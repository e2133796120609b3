"""Rival theories of how much skill matters in a club, each followed by its own Kalman filter.

Skills are in units of luck: a side's performance is its two skills, less its opponents' two, plus
luck with a standard deviation of one. The side whose performance is above zero wins.
"""

from collections.abc import Sequence
from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple

_ROOT_HALF = sqrt(0.5)
_MEAN_SIZE = sqrt(2 / pi)  # of a standard normal value
# Beyond this many standard deviations the normal tail would soon underflow.
_WORST_UPSET = -30.0


class Theory(NamedTuple):
    spread: float  # the standard deviation of skill between players
    drift: float  # how far a skill wanders in one match, as a share of the spread
    prior: float


# These are card games, so the theory that all is luck starts with half the weight.
THEORIES = (
    Theory(spread=0.025, drift=0.02, prior=1 / 2),
    *(
        Theory(spread=spread, drift=drift, prior=1 / 12)
        for drift in (0.02, 0.12)
        for spread in (0.1, 0.25, 0.6)
    ),
)
# A match keeps this share of a skill's variance and adds this much, so that drift makes a player
# at most as uncertain as a stranger.
_DRIFTS = tuple((1 - theory.drift**2, (theory.spread * theory.drift) ** 2) for theory in THEORIES)

# Plain tuples, one of each for every theory: a replay builds millions of them.
# A player's skill: its mean and variance.
Skill = tuple[float, float]
# The club: the log of the theory's weight, and the mean square of recent performances.
Fit = tuple[float, float]

FIRST_SKILLS: tuple[Skill, ...] = tuple((0.0, theory.spread**2) for theory in THEORIES)
FIRST_FITS: tuple[Fit, ...] = tuple((log(theory.prior), 1.0) for theory in THEORIES)


class Win(NamedTuple):
    """One match, from the winners' side."""

    size: float  # the margin as a multiple of the club's usual one; zero for a draw
    trust: float  # from 0, which reads only who won, to 1, which reads the size as exact
    pace: float  # this match's share in the club's running averages


def learn(
    fits: Sequence[Fit], players: Sequence[Sequence[Skill]], evidence: Win
) -> tuple[tuple[Fit, ...], list[tuple[Skill, ...]]]:
    """Update every theory with one match. `players` are the two winners, then the two losers.

    The likelihood is that of the win, times that of the margin given the win raised to the power
    `trust`. So the update is a blend of a probit update and a plain Gaussian one.
    """
    size, trust, pace = evidence.size, evidence.trust, evidence.pace
    doubt = 1 - trust
    rows = []
    for fit, (keep, drift), (m1, v1), (m2, v2), (m3, v3), (m4, v4) in zip(
        fits, _DRIFTS, *players, strict=True
    ):
        log_weight, square = fit
        expected = m1 + m2 - m3 - m4
        variance = 1.0 + v1 + v2 + v3 + v4
        deviation = sqrt(variance)
        lead, win_chance, surprise = _odds(expected / deviation)

        # Each theory scales margins so that the usual one is the usual performance it expects.
        square += (expected * expected + variance - square) * pace
        error = size * _MEAN_SIZE * sqrt(square) - expected

        step = doubt * surprise / deviation + trust * error / variance
        shrink = (doubt * surprise * (surprise + lead) + trust) / variance
        log_weight += doubt * log(win_chance)
        log_weight += trust * (log(square / variance) - error * error / variance) * 0.5
        rows.append(
            (
                (log_weight, square),
                (m1 + v1 * step, keep * v1 * (1.0 - v1 * shrink) + drift),
                (m2 + v2 * step, keep * v2 * (1.0 - v2 * shrink) + drift),
                (m3 - v3 * step, keep * v3 * (1.0 - v3 * shrink) + drift),
                (m4 - v4 * step, keep * v4 * (1.0 - v4 * shrink) + drift),
            )
        )
    new_fits, *new_players = zip(*rows, strict=True)
    return _rebased(new_fits), new_players


def worth_of_winning(weights: Sequence[float], players: Sequence[Sequence[Skill]]) -> list[float]:
    """How far `learn` would move each of the four if it were told only who won."""
    moves = [0.0] * 4
    for weight, (m1, v1), (m2, v2), (m3, v3), (m4, v4) in zip(weights, *players, strict=True):
        deviation = sqrt(1.0 + v1 + v2 + v3 + v4)
        step = weight * _odds((m1 + m2 - m3 - m4) / deviation)[2] / deviation
        w1, w2, l1, l2 = moves
        moves = [w1 + v1 * step, w2 + v2 * step, l1 - v3 * step, l2 - v4 * step]
    return moves


def _odds(lead: float) -> tuple[float, float, float]:
    """The winners' expected lead in deviations, their chance, and how surprising their win is."""
    lead = max(lead, _WORST_UPSET)
    win_chance = erfc(-lead * _ROOT_HALF) * 0.5
    return lead, win_chance, exp(-lead * lead * 0.5) * _MEAN_SIZE / (2.0 * win_chance)


def _rebased(fits: Sequence[Fit]) -> tuple[Fit, ...]:
    # The floor lets a theory that has long been wrong come back if the club changes.
    best = max(fits)[0]
    return tuple([(max(weight - best, -20.0), square) for weight, square in fits])


def weights_of(fits: Sequence[Fit]) -> list[float]:
    raw = [exp(fit[0]) for fit in fits]
    total = sum(raw)
    return [weight / total for weight in raw]


def strength(weights: Sequence[float], skills: Sequence[Skill]) -> tuple[float, float]:
    """A player's skill over all theories, and its standard deviation."""
    mean = square = 0.0
    for weight, (skill, variance) in zip(weights, skills, strict=True):
        mean += weight * skill
        square += weight * (variance + skill * skill)
    return mean, sqrt(square - mean * mean)
