"""Whether a small field can get through its remaining rounds without a rematch.

A field is a tuple with one bit mask for each entry: those it has yet to meet.
"""

from collections.abc import Iterator, Sequence

from .matching import Pair

Unmet = tuple[int, ...]

# Proving that a field is stuck can take exponential time, and a room is waiting.
_SEARCH_LIMIT = 50_000


def fresh_rounds(unmet: Unmet) -> Iterator[list[Pair]]:
    """Every round without a rematch. In an odd field each leaves one entry out."""
    everyone = (1 << len(unmet)) - 1
    if len(unmet) % 2 == 0:
        yield from _pairings(unmet, everyone)
        return
    for resting in sorted(range(len(unmet)), key=lambda entry: unmet[entry].bit_count()):
        yield from _pairings(unmet, everyone ^ (1 << resting))


def _pairings(unmet: Unmet, free: int) -> Iterator[list[Pair]]:
    if not free:
        yield []
        return
    first = (free & -free).bit_length() - 1
    choices = unmet[first] & free
    while choices:
        bit = choices & -choices
        choices ^= bit
        for rest in _pairings(unmet, free ^ bit ^ (1 << first)):
            yield [(first, bit.bit_length() - 1), *rest]


def after(unmet: Unmet, pairs: Sequence[Pair]) -> Unmet:
    left = list(unmet)
    for one, other in pairs:
        left[one] &= ~(1 << other)
        left[other] &= ~(1 << one)
    return tuple(left)


class Lookahead:
    def __init__(self) -> None:
        self._stuck: set[tuple[Unmet, int]] = set()
        self._steps = 0

    def lasts(self, unmet: Unmet, rounds: int) -> bool:
        """False only when it is proved that `rounds` more rounds must hold a rematch."""
        if rounds <= 0:
            return True
        forced_byes = sum(max(0, rounds - mask.bit_count()) for mask in unmet)
        if forced_byes > rounds * (len(unmet) % 2) or (unmet, rounds) in self._stuck:
            return False
        for pairs in fresh_rounds(unmet):
            self._steps += 1
            if self._steps > _SEARCH_LIMIT or self.lasts(after(unmet, pairs), rounds - 1):
                return True
        self._stuck.add((unmet, rounds))
        return False
