"""One round of a Swiss: who has the bye, and who meets whom."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import gcd

from tournaments.tiebreaks import Bye, Pairing, Round

from .ladder import Ladder
from .lookahead import Lookahead, after, fresh_rounds
from .matching import Pair, cheapest_pairs

_LOOK_AHEAD_UP_TO = 12


@dataclass(frozen=True, slots=True)
class Contender:
    entry: int
    points: float
    met: Collection[int] = ()
    byes: int = 0
    yet_to_play: bool = False


def pair_swiss(standings: Sequence[Contender], *, rounds_after: int = 0) -> Round:
    """Pair the contenders, given best first, with `rounds_after` rounds to follow this one."""
    field = _Field(sorted(standings, key=lambda contender: -contender.points))
    pairs = field.best_round()
    if rounds_after > 0 and len(standings) <= _LOOK_AHEAD_UP_TO and not field.has_rematch(pairs):
        pairs = field.looking_ahead(pairs, rounds_after)
    ids = field.ids
    bye = field.left_out(pairs)
    return Round(
        tuple(Pairing((ids[high],), (ids[low],)) for high, low in pairs),
        () if bye is None else (Bye(ids[bye]),),
    )


class _Field:
    def __init__(self, standings: Sequence[Contender]) -> None:
        self.ids = [contender.entry for contender in standings]
        self.met = [contender.met for contender in standings]
        self.places = range(len(standings))
        thousandths = [round(contender.points * 1000) for contender in standings]
        unit = gcd(*thousandths) or 1
        self.points = [points // unit for points in thousandths]
        # Someone who has just arrived has come to play, so the rest have the bye first.
        turns = [(each.byes, each.yet_to_play, -place) for place, each in enumerate(standings)]
        self.bye_queue = sorted(self.places, key=turns.__getitem__)

    def left_out(self, pairs: Sequence[Pair]) -> int | None:
        if len(self.ids) % 2 == 0:
            return None
        return sum(self.places) - sum(map(sum, pairs))

    def have_met(self, high: int, low: int) -> bool:
        return self.ids[low] in self.met[high]

    def has_rematch(self, pairs: Sequence[Pair]) -> bool:
        return any(self.have_met(high, low) for high, low in pairs)

    def best_round(self) -> list[Pair]:
        if len(self.ids) % 2 == 0:
            return self._round_without(None)
        pairs = self._round_without(self.bye_queue[0])
        return (
            self._round_without(self._bye_sparing_rematches()) if self.has_rematch(pairs) else pairs
        )

    def looking_ahead(self, best: list[Pair], rounds_after: int) -> list[Pair]:
        """The best round among those that put off a rematch for longest."""
        unmet = tuple(
            sum(1 << b for b in self.places if a != b and not self.have_met(a, b))
            for a in self.places
        )
        lookahead = Lookahead()
        ranked = cache(lambda: self._by_merit(list(fresh_rounds(unmet))))
        for rounds in range(min(rounds_after, len(self.ids)), 0, -1):
            if lookahead.lasts(after(unmet, best), rounds):
                return best
            for pairs in ranked():
                if lookahead.lasts(after(unmet, pairs), rounds):
                    return pairs
        return best

    def _by_merit(self, rounds: list[list[Pair]]) -> list[list[Pair]]:
        ladder_without = cache(self._ladder_without)

        def merit(pairs: list[Pair]) -> tuple[int, int]:
            bye = self.left_out(pairs)
            ladder = ladder_without(bye)
            if bye is None:
                return 0, sum(ladder.cost(high, low) for high, low in pairs)
            cost = sum(ladder.cost(high - (high > bye), low - (low > bye)) for high, low in pairs)
            return self.bye_queue.index(bye), cost

        return sorted(rounds, key=merit)

    def _ladder_without(self, bye: int | None) -> Ladder:
        places = [place for place in self.places if place != bye]
        return Ladder(
            [self.ids[place] for place in places],
            [self.points[place] for place in places],
            [self.met[place] for place in places],
        )

    def _round_without(self, bye: int | None) -> list[Pair]:
        pairs = self._ladder_without(bye).solve()
        if bye is None:
            return pairs
        return [(high + (high >= bye), low + (low >= bye)) for high, low in pairs]

    def _bye_sparing_rematches(self) -> int:
        size = len(self.ids)
        edges = [(a, b, size * self.have_met(a, b)) for a, b in combinations(self.places, 2)]
        edges += [(place, size, turn) for turn, place in enumerate(self.bye_queue)]
        return next(high for high, low in cheapest_pairs(size + 1, edges) if low == size)
