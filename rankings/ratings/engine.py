"""Applying results, one at a time, in order of play."""

from collections.abc import Mapping
from math import log
from typing import NamedTuple

from rankings.ratings.results import Result
from rankings.ratings.scale import LUCK, PROVISIONAL_MATCHES, START, Rating, chance
from rankings.ratings.state import ClubState, Margins, PlayerState
from rankings.ratings.theories import Evidence, estimate, experience, learn, weights_of

# A margin is a rough measure of play (the last hand overshoots the target, and losers gamble), so
# it is believed in part. The win itself is always believed in full.
MARGIN_TRUST = 0.6
LARGEST_MARGIN = 4.0  # times the usual one
MEMORY = 200  # matches in a running average


class Update(NamedTuple):
    """What one result did. `before` and `after` hold its four players, by id."""

    forecast_a: float
    before: dict[int, Rating]
    after: dict[int, Rating]


class Ratings:
    """A club's state and its players'. Anyone missing from `players` is a newcomer."""

    def __init__(
        self, club: ClubState | None = None, players: Mapping[int, PlayerState] | None = None
    ) -> None:
        self.club = club or ClubState()
        self.players = dict(players or {})

    def rating(self, player: int) -> Rating:
        return self._state(player).rating

    def forecast(self, a: tuple[int, int], b: tuple[int, int]) -> float:
        """The chance that side `a` wins."""
        rating = self.rating
        return chance((rating(a[0]), rating(a[1])), (rating(b[0]), rating(b[1])))

    def apply(self, result: Result) -> Update:
        club = self.club
        forecast = self.forecast(result.a, result.b)
        ids = (*result.b, *result.a) if result.winner == "b" else (*result.a, *result.b)
        states = [self._state(player) for player in ids]

        margins, size, trust = _read_margin(club.margins, result)
        e1, e2, e3, e4 = [experience(state.played) for state in states]
        evidence = Evidence(size, trust, e1 + e2 - e3 - e4, pace=1 / min(club.matches + 1, MEMORY))
        fits, new_skills = learn(club.fits, [state.skills for state in states], evidence)
        weights = weights_of(fits)

        update = Update(forecast, {}, {})
        directions = (1, 1, -1, -1) if result.winner else (0, 0, 0, 0)
        for player, state, skills, direction in zip(
            ids, states, new_skills, directions, strict=True
        ):
            played = state.played + 1
            strength, deviation = estimate(fits, weights, skills, played)
            uncertainty = round(LUCK * deviation)
            value = _follow(
                state.rating.value, START + round(LUCK * strength), uncertainty, direction
            )
            rating = Rating(value, uncertainty, played < PROVISIONAL_MATCHES)
            self.players[player] = PlayerState(rating, played, skills)
            update.before[player], update.after[player] = state.rating, rating

        lead = club.lead_over_coin
        if result.winner:
            lead += log(2 * (forecast if result.winner == "a" else 1 - forecast))
        self.club = ClubState(club.matches + 1, lead, margins, fits)
        return update

    def _state(self, player: int) -> PlayerState:
        return self.players.get(player) or PlayerState(self.club.newcomer)


def _read_margin(margins: Margins, result: Result) -> tuple[Margins, float, float]:
    """The club's margins with this one among them, its size, and how far to trust it."""
    if result.winner is None:
        return margins, 0.0, 1.0
    margin = result.margin
    if not margin:
        return margins, 0.0, 0.0
    seen = margins.seen + 1
    pace = 1 / min(seen, MEMORY)
    usual = margins.usual + (margin - margins.usual) * pace
    scatter = margins.scatter + (abs(margin - usual) - margins.scatter) * pace
    # Margins that never vary, as when every result is written 1-0, say only who won.
    trust = min(MARGIN_TRUST, 2 * scatter / usual)
    return Margins(seen, usual, scatter), min(margin / usual, LARGEST_MARGIN), trust


def _follow(shown: int, estimated: int, uncertainty: int, direction: int) -> int:
    """Move the shown rating to the estimate, but only in the direction of the result.

    The filters never see the shown rating, so a move that is held back is not lost: it is made at
    the next result that allows it.
    """
    if not direction:
        return estimated
    move = (estimated - shown) * direction
    # A result is worth a point at least, unless easy wins have already carried the rating too far.
    least = 1 if move > -uncertainty else 0
    return shown + direction * max(move, least)
