"""Applying results, one at a time, in order of play."""

from collections.abc import Mapping
from math import log
from typing import NamedTuple

from rankings.ratings.results import Result
from rankings.ratings.scale import LUCK, PROVISIONAL_MATCHES, START, Rating, chance
from rankings.ratings.state import ClubState, Margins, PlayerState
from rankings.ratings.theories import Win, learn, strength, weights_of, worth_of_winning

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


class Parts(NamedTuple):
    """What a rating's move was made of, in points that add up to it."""

    result: int  # for winning, drawing or losing, given the chance beforehand
    margin: int  # for how wide it was
    catching_up: int  # with what other matches had shown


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
        return self.apply_in_parts(result)[0]

    def apply_in_parts(self, result: Result) -> tuple[Update, dict[int, Parts]]:
        club = self.club
        forecast = self.forecast(result.a, result.b)
        ids = (*result.b, *result.a) if result.winner == "b" else (*result.a, *result.b)
        states = [self._state(player) for player in ids]
        skills = [state.skills for state in states]

        margins, size, trust = _read_margin(club.margins, result)
        fits, learnt = learn(club.fits, skills, Win(size, trust, 1 / min(club.matches + 1, MEMORY)))
        # A move is weighed by the theories as they stood. By their new weights, an upset would
        # shrink the whole club's differences, and could cost less than a milder loss.
        weights, new_weights = weights_of(club.fits), weights_of(fits)
        wins = worth_of_winning(weights, skills)

        update, parts = Update(forecast, {}, {}), {}
        directions = (1, 1, -1, -1) if result.winner else (0, 0, 0, 0)
        for player, state, skill, win, direction in zip(
            ids, states, learnt, wins, directions, strict=True
        ):
            was, now = strength(weights, state.skills)[0], strength(weights, skill)[0]
            behind = START + round(LUCK * was) - state.rating.value
            uncertainty = round(LUCK * strength(new_weights, skill)[1])
            points = round(LUCK * win), round(LUCK * (now - was))
            parts[player] = _parts(*points, behind, uncertainty, direction)
            played = state.played + 1
            value = state.rating.value + sum(parts[player])
            rating = Rating(value, uncertainty, played < PROVISIONAL_MATCHES)
            self.players[player] = PlayerState(rating, played, skill)
            update.before[player], update.after[player] = state.rating, rating

        lead = club.lead_over_coin
        if result.winner:
            lead += log(2 * (forecast if result.winner == "a" else 1 - forecast))
        self.club = ClubState(club.matches + 1, lead, margins, fits)
        return update, parts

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


def _parts(win: int, whole: int, behind: int, uncertainty: int, direction: int) -> Parts:
    """A move in the result's direction: `whole` with the margin, of which `win` is without it.

    `behind` is how far the shown rating trailed the filters' estimate. Catching up with that may
    only halve or double what the match earned, so that it neither hides an upset nor looks like
    one. The filters never see the shown rating, so what is held back is caught up later.
    """
    if not direction:
        return Parts(whole, 0, behind)
    result, earned = max(direction * win, 1), max(direction * whole, 1)
    # A result is worth a point at least, unless easy wins have already carried the rating too far.
    most_cancelled = earned // 2 if direction * behind > -uncertainty else (earned + 1) // 2
    catching_up = min(max(direction * behind, -most_cancelled), earned)
    return Parts(direction * result, direction * (earned - result), direction * catching_up)
