"""Pair an even Swiss field: fewest rematches, smallest squared gaps, then top against bottom.

Entries are their positions in the standings, counted from 0.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, groupby

from .matching import Pair, cheapest_pairs

_SOLVE_WHOLE_UP_TO = 40
_SWAP_REACH = 24
_WINDOW_REACH = 10


class Ladder:
    def __init__(
        self, ids: Sequence[int], points: Sequence[int], met: Sequence[Collection[int]]
    ) -> None:
        self.ids = ids
        self.points = points
        self.met = met
        self.ideal = _ideal_pairs(points)
        self._wanted = dict(self.ideal) | {low: high for high, low in self.ideal}
        # Each unit outweighs the most that everything ranked below it can add up to.
        size = len(ids)
        self._half_unit = size**3 + 1
        self._gap_unit = self._half_unit * (size + 1)
        spread = points[0] - points[-1] if points else 0
        self._rematch_unit = self._gap_unit * (size * spread**2 + 1)

    def have_met(self, high: int, low: int) -> bool:
        return self.ids[low] in self.met[high]

    def gaps(self, pairs: Iterable[Pair]) -> int:
        return sum((self.points[high] - self.points[low]) ** 2 for high, low in pairs)

    def cost(self, high: int, low: int) -> int:
        gap = self.points[high] - self.points[low]
        for_high, for_low = self._wanted[high], self._wanted[low]
        same_half = gap == 0 and (for_high > high) == (for_low > low)
        return (
            self.have_met(high, low) * self._rematch_unit
            + gap * gap * self._gap_unit
            + same_half * self._half_unit
            + (low - for_high) ** 2
            + (high - for_low) ** 2
        )

    def solve(self) -> list[Pair]:
        if self._fresh(self.ideal):
            return self.ideal
        if len(self.ids) <= _SOLVE_WHOLE_UP_TO:
            return self._match(range(len(self.ids)))
        pairs = list(self.ideal)
        for index in range(len(pairs)):
            if self.have_met(*pairs[index]):
                self._swap_away(pairs, index)
        return sorted(pairs if self._fresh(pairs) else self._widen(pairs))

    def _fresh(self, pairs: Iterable[Pair]) -> bool:
        return not any(self.have_met(high, low) for high, low in pairs)

    def _swap_away(self, pairs: list[Pair], index: int) -> None:
        """Trade opponents with the nearest table that can do so without widening a gap."""
        a, b = pairs[index]
        reach = range(max(0, index - _SWAP_REACH), min(len(pairs), index + _SWAP_REACH + 1))
        nearest = sorted(reach, key=lambda other: abs(other - index))[1:]
        for across_halves in (True, False):
            for other in nearest:
                c, d = pairs[other] if across_halves else pairs[other][::-1]
                swapped = (min(a, d), max(a, d)), (min(c, b), max(c, b))
                if self.gaps(swapped) == self.gaps([(a, b), (c, d)]) and self._fresh(swapped):
                    pairs[index], pairs[other] = swapped
                    return

    def _widen(self, pairs: list[Pair]) -> list[Pair]:
        """Match a window at each end of every points group, widening it until proved best."""
        inside: dict[int, list[Pair]] = defaultdict(list)
        for high, low in pairs:
            if self.points[high] == self.points[low] and not self.have_met(high, low):
                inside[self.points[high]].append((high, low))
        width = 1
        while True:
            kept = {pair for group in inside.values() for pair in group[width:-width]}
            window = sorted(entry for pair in pairs if pair not in kept for entry in pair)
            if not kept:
                return self._match(window)
            found = self._match(window, reach=_WINDOW_REACH * width)
            large = {self.points[high] for high, _ in kept}
            sound = 2 * len(found) == len(window) and self._fresh(found)
            if sound and self._unbeatable(found, window, large):
                return [*kept, *found]
            width *= 2

    def _unbeatable(self, found: list[Pair], window: list[int], large: set[int]) -> bool:
        """Compare with an easier problem, in which the `large` groups may play anyone again.

        Their members are then interchangeable, so as long as each such group still has a pair
        to spare, the members outside the window could not improve on its answer.
        """
        total = self.gaps(found)
        if total == self.gaps(self.ideal):
            return True
        points = [self.points[entry] for entry in window]
        edges = [
            (i, j, gap)
            for i, j in combinations(range(len(window)), 2)
            if (gap := (points[i] - points[j]) ** 2) <= total
            and (
                points[i] in large or points[j] in large or not self.have_met(window[i], window[j])
            )
        ]
        eased = [(window[i], window[j]) for i, j in cheapest_pairs(len(window), edges)]
        spare = {self.points[a] for a, b in eased if self.points[a] == self.points[b]}
        return self.gaps(eased) == total and large <= spare

    def _match(self, entries: Sequence[int], reach: int | None = None) -> list[Pair]:
        edges = [
            (i, j, self.cost(entries[i], entries[j]))
            for i, j in combinations(range(len(entries)), 2)
            if reach is None or j - i <= reach
        ]
        return [(entries[i], entries[j]) for i, j in cheapest_pairs(len(entries), edges)]


def _ideal_pairs(points: Sequence[int]) -> list[Pair]:
    """The round if nobody had met. No pairing has smaller gaps, so it is also the lower bound."""
    pairs: list[Pair] = []
    floater = None
    for _, members in groupby(range(len(points)), points.__getitem__):
        group = list(members)
        if floater is not None:
            pairs.append((floater, group.pop(0)))
        floater = group.pop() if len(group) % 2 else None
        half = len(group) // 2
        pairs += zip(group[:half], group[half:], strict=True)
    return pairs
