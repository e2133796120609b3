"""Turning results into a ledger's rows. An update and a replay both come through here."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from core.db.bulk import Insert
from rankings.computed.results import Played, hand_counts
from rankings.models import Career, Ledger, PlayerRating, RatedMatch, TeamRating
from rankings.ratings import Ratings
from rankings.selectors import careers
from rankings.selectors.careers import Step, Tally

# Tables finish out of order and scores get corrected, so this many of the latest matches can be
# taken back and rated again without a replay.
UNDO_DEPTH = 300
TEAM_MATCHES = 3
"""A pair is listed as a team once it has played this many together."""

_MATCH_COLUMNS = (
    *("number", "match", "revision", "played_at", "winner"),
    *("forecast_a", "moves", "undo"),
)


class Entries:
    """A ledger's state in memory, with the careers of the players that it concerns."""

    def __init__(
        self, ledger: Ledger, ratings: Ratings, steps: Mapping[int, list[Any]] | None = None
    ) -> None:
        self.ledger, self.ratings = ledger, ratings
        # Each is a `Step`, but a plain tuple, which the garbage collector need not keep visiting.
        self.steps: dict[int, list[Any]] = defaultdict(list, steps or {})

    def rate(self, results: Sequence[Played], *, more_to_come: int = 0) -> Insert:
        """Apply the next results in order of play, and give their rows."""
        counts = hand_counts(results)
        rows = []
        for index, played in enumerate(results):
            if index % 8 == 0:
                # On a laptop the worker shares an interpreter with the server: let requests in.
                time.sleep(0)
            recent = len(results) - index + more_to_come <= UNDO_DEPTH
            rows.append(self._rate(played, counts.get(played.match), undoable=recent))
        return Insert(RatedMatch(ledger=self.ledger), _MATCH_COLUMNS, rows)

    def _rate(
        self, played: Played, hands: Sequence[Any] | None, *, undoable: bool
    ) -> tuple[object, ...]:
        ratings, seats = self.ratings, played.seats
        undo = self._states(seats) if undoable else None
        (forecast, before, after), parts = ratings.apply_in_parts(played.result(self.ledger.game))
        number, at = ratings.club.matches, int(played.played_at.timestamp())
        chances = (round(forecast, 3), round(1 - forecast, 3))
        moves = []
        for seat, player in enumerate(seats):
            was, now = before[player].value, after[player]
            outcome = careers.outcome_for(seat, played.winner)
            others = (seats[seat - 2], seats[seat - 3], seats[seat - 1])
            rating = (chances[seat % 2], was, now.value, now.uncertainty)
            counts = hands[seat] if hands else None
            why = tuple(parts[player])
            self.steps[player].append(
                (number, played.match, at, seat, outcome, *others, *rating, counts, why)
            )
            moves.append((player, was, now.value, why))
        facts = (played.match, played.revision, played.played_at, played.winner)
        return (number, *facts, forecast, moves, undo)

    def _states(self, seats: Iterable[int]) -> dict[str, object]:
        states = [self.ratings.players.get(player) for player in seats]
        return {
            "club": self.ratings.club.to_json(),
            "seats": [state.to_json() if state else None for state in states],
        }

    def of_players(self, players: Iterable[int]) -> list[Insert]:
        """Their ratings and careers, and the teams in which they have the lower id."""
        ledger, states = self.ledger, self.ratings.players
        rated = {pk: careers.read_steps(self.steps[pk]) for pk in players if self.steps[pk]}
        return [
            Insert(
                PlayerRating(ledger=ledger),
                ("player", "rating", "uncertainty", "provisional", *Tally._fields),
                [(pk, *states[pk].rating, *careers.tally(steps)) for pk, steps in rated.items()],
            ),
            Insert(
                Career(ledger=ledger),
                ("player", "state", "profile", "steps"),
                [
                    (pk, states[pk].to_json(), careers.profile(steps), steps)
                    for pk, steps in rated.items()
                ],
            ),
            Insert(TeamRating(ledger=ledger), ("first", "second", *Tally._fields), _teams(rated)),
        ]

    def summary(self) -> dict[str, object]:
        """The ledger's own columns."""
        club = self.ratings.club
        return {
            "state": club.to_json(),
            "match_count": club.matches,
            "newcomer_uncertainty": club.newcomer.uncertainty,
            "tells_players_apart": club.tells_players_apart,
        }


def _teams(rated: Mapping[int, Sequence[Step]]) -> Iterator[tuple[object, ...]]:
    for player, steps in rated.items():
        for partner, together in careers.by_partner(steps).items():
            if player < partner and len(together) >= TEAM_MATCHES:
                debut = together[0].number * 2 + together[0].seat % 2
                yield (player, partner, *careers.tally(together)._replace(debut=debut))
