"""Berger tables, groups, and the matches that a round robin still owes."""

from collections import Counter
from collections.abc import Collection, Sequence

from tournaments.tiebreaks import Pairing, Result, Round

from .matching import Pair, cheapest_pairs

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


def evened_out(groups: Groups, rest: Sequence[int]) -> Groups:
    """Each of the rest joins the smallest group."""
    grown = [list(group) for group in groups]
    for entry in rest:
        min(grown, key=len).append(entry)
    return tuple(map(tuple, grown))


def with_late_entries(groups: Groups, late: Sequence[int]) -> Groups:
    """Each joins the smallest group with a resting place, or failing that the smallest."""
    grown = [list(group) for group in groups]
    for entry in late:
        min(grown, key=lambda group: (len(group) % 2 == 0, len(group))).append(entry)
    return tuple(map(tuple, grown))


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
    owed.sort(key=lambda match: (match[0] != len(rounds), match[0]))
    wanted = [(a, b) for _, a, b in owed]
    for group, drawn in zip(groups, rounds[0].line_up if rounds else (), strict=False):
        if cycle_length(len(group)) != cycle_length(len(drawn)):
            wanted[:0] = _most_pressing(group, wanted, away)
    for a, b in wanted:
        if a not in busy and b not in busy:
            busy |= {a, b}
            pairings.append(Pairing((a,), (b,), _walkover(a in withdrawn, b in withdrawn)))
    return tuple(pairings)


def _most_pressing(group: Sequence[int], owed: Sequence[Pair], away: Collection[int]) -> list[Pair]:
    """For a group that has outgrown its table: the most matches, for those who owe the most."""
    place = {entry: index for index, entry in enumerate(group)}
    own = [(place[a], place[b]) for a, b in owed if a in place]
    debts = Counter(index for pair in own for index in pair)
    meetings = Counter((min(pair), max(pair)) for pair in own)
    top = 2 * max(debts.values(), default=0)
    costs = [
        # A first meeting comes before a second.
        (a, b, (top - debts[a] - debts[b]) * len(group) * top + top - count)
        for (a, b), count in meetings.items()
        if group[a] not in away and group[b] not in away
    ]
    return [(group[a], group[b]) for a, b in cheapest_pairs(len(group), costs)]


def _walkover(a_left: bool, b_left: bool) -> Result | None:
    if a_left and b_left:
        return Result(None, walkover=True)
    if a_left or b_left:
        return Result("b" if a_left else "a", walkover=True)
    return None
