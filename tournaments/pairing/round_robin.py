"""Berger tables, groups, and the matches that a round robin still owes."""

from collections import Counter
from collections.abc import Collection, Sequence

from tournaments.tiebreaks import Pairing, Result, Round

from .matching import Pair

Groups = tuple[tuple[int, ...], ...]


def berger_round(size: int, index: int) -> list[Pair]:
    """Round `index` (from 0) for seeds 1..size. An odd field's resting seed is left out."""
    circle = size - 1 + size % 2
    pivot = index * (circle + 1) // 2 % circle
    pairs = [
        ((pivot + step) % circle + 1, (pivot - step) % circle + 1)
        for step in range(1, (circle + 1) // 2)
    ]
    if size % 2:
        return pairs
    return [(size, pivot + 1) if index % 2 else (pivot + 1, size), *pairs]


def cycle_length(size: int) -> int:
    """The rounds it takes for everyone to meet once."""
    return size - 1 + size % 2 if size > 1 else 0


def snake_groups(seeded: Sequence[int], count: int) -> Groups:
    groups: list[list[int]] = [[] for _ in range(count)]
    for index, entry in enumerate(seeded):
        lap, step = divmod(index, count)
        groups[count - 1 - step if lap % 2 else step].append(entry)
    return tuple(map(tuple, groups))


def with_late_entries(groups: Groups, late: Sequence[int]) -> Groups:
    """Give late entries the resting places of odd groups, smallest first, while any are left."""
    odd = sorted((group for group in groups if len(group) % 2), key=len)
    joining = dict(zip(odd, late, strict=False))
    return tuple((*group, joining[group]) if group in joining else group for group in groups)


def owed_matches(groups: Groups, legs: int, rounds: Sequence[Round]) -> list[tuple[int, int, int]]:
    """(round index, a, b) for each match of the schedule that has not been paired yet."""
    paired = Counter(frozenset(p.entries) for round_ in rounds for p in round_.pairings)
    owed = []
    for group in groups:
        cycle = cycle_length(len(group))
        for index in range(cycle * legs):
            leg, turn = divmod(index, cycle)
            for one, other in berger_round(len(group), turn):
                a, b = group[one - 1], group[other - 1]
                if paired[frozenset((a, b))] <= leg:
                    owed.append((index, b, a) if leg % 2 else (index, a, b))
    return owed


def pair_round_robin(
    groups: Groups,
    legs: int,
    rounds: Sequence[Round],
    *,
    withdrawn: Collection[int],
    away: Collection[int],
) -> tuple[Pairing, ...]:
    """The matches due now, then any others owed between entries that would otherwise be idle."""
    busy = set(away)
    pairings = []
    owed = owed_matches(groups, legs, rounds)
    for _, a, b in sorted(owed, key=lambda match: (match[0] != len(rounds), match[0])):
        if a not in busy and b not in busy:
            busy |= {a, b}
            pairings.append(Pairing((a,), (b,), _walkover(a in withdrawn, b in withdrawn)))
    return tuple(pairings)


def _walkover(a_left: bool, b_left: bool) -> Result | None:
    if a_left and b_left:
        return Result(None, walkover=True)
    if a_left or b_left:
        return Result("b" if a_left else "a", walkover=True)
    return None
