"""Whose turn it is, when more people have come than a table seats. Players are ids."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

Seats = Sequence[int | None]
"""In order of play, so that partners are two apart."""

TABLE = 4


class Rotation:
    def __init__(self, played: Sequence[Seats], arrivals: Mapping[int, int]) -> None:
        """`arrivals` has each player who is here, and how many matches began before they came."""
        self._turns: dict[int, int] = {}
        self._last = dict.fromkeys(arrivals, -1)
        self._partnered = Counter(pair for seats in played for pair in _pairs(seats))
        for number, seats in enumerate([*played, ()]):
            # A latecomer joins those who are next, and is not owed the matches that they missed.
            turns = self._turns.values()
            start = min(min(turns), max(turns) - 1) if turns else 0
            self._turns |= {player: start for player in arrivals if arrivals[player] == number}
            for player in seats:
                if player in self._turns:
                    self._turns[player] += 1
                    self._last[player] = number

    def order(self, free: Collection[int], losers: Collection[int | None] = ()) -> list[int]:
        """Next to play first: whoever has sat out most, and then whoever has waited longest."""
        here = (player for player in self._last if player in free)
        return sorted(here, key=lambda p: (self._turns[p], p in losers, self._last[p]))

    def in_turn(self, free: Collection[int]) -> Seats:
        """The next four, with the partners that they have had least."""
        ways = _seatings(self.order(free)[:TABLE])
        return min(ways, key=lambda seats: sum(self._partnered[pair] for pair in _pairs(seats)))

    def losers_out(self, free: Collection[int], seats: Seats, losers: Seats) -> Seats:
        """The winners keep their seats, and those who have waited longest take the others.

        When one waits, only one can go out. Everybody then takes a turn, a loser before a winner.
        """
        if len(free) > TABLE + 1:
            waited = sorted(self.order(free), key=self._last.__getitem__)
            chosen = sorted(waited, key=lambda p: (p in losers, p not in seats))[:TABLE]
        else:
            chosen = self.order(free, losers)[:TABLE]
        newcomers = (player for player in chosen if player not in seats)
        return [player if player in chosen else next(newcomers) for player in seats]


def _seatings(four: Sequence[int]) -> Iterator[Seats]:
    first, *others = four
    for partner in (others[1], others[0], others[2]):
        left, right = (player for player in others if player != partner)
        yield [first, left, partner, right]


def _pairs(seats: Seats) -> list[frozenset[int | None]]:
    return [frozenset(seats[0::2]), frozenset(seats[1::2])]
