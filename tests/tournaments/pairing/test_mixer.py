from collections import Counter
from itertools import combinations, product

import pytest

from tests.tournaments.pairing.nights import change, join, matches, new_event, play, play_out


def partners(event):
    return Counter(frozenset(side) for p in matches(event) for side in (p.a, p.b))


@pytest.mark.parametrize("size", [size for size in range(4, 34) if size % 4 < 2])
def test_in_a_full_cycle_everyone_partners_everyone_once_and_opposes_them_twice(size):
    event = play_out(new_event("mixer", size))
    everyone = [frozenset(pair) for pair in combinations(range(1, size + 1), 2)]
    opposed = Counter(frozenset(pair) for p in matches(event) for pair in product(p.a, p.b))
    assert partners(event) == dict.fromkeys(everyone, 1)
    assert opposed == dict.fromkeys(everyone, 2)


@pytest.mark.parametrize("size", [6, 7, 10, 11, 14, 15, 18, 22, 36, 37])
def test_other_sizes_repeat_no_partner_and_share_the_sit_outs(size):
    event = new_event("mixer", size)
    for _ in range(min(size - 1, 10)):
        event = play(event)
        rests = Counter(bye.entry for round_ in event.rounds for bye in round_.byes)
        assert max(rests.values(), default=0) - min(rests[e] for e in event.active) <= 1
    assert max(partners(event).values()) == 1


def test_people_can_come_and_go():
    event = play(play(new_event("mixer", 12, rounds=6)))
    event = play_out(join(join(change(event, 3, withdrawn=True), 13), 14))
    assert max(partners(event).values()) == 1
    assert sum(13 in p.entries for p in matches(event)) == 4


@pytest.mark.parametrize("size", [260, 263])
def test_a_field_large_enough_to_be_paired_in_sections_repeats_nothing(size):
    event = play(play(new_event("mixer", size, rounds=7)))
    event = play_out(join(change(event, 3, withdrawn=True), size + 1))
    opposed = Counter(frozenset(pair) for p in matches(event) for pair in product(p.a, p.b))
    rests = Counter(bye.entry for round_ in event.rounds for bye in round_.byes)
    assert len(matches(event)) == 7 * (size // 4)
    assert max(partners(event).values()) == max(opposed.values()) == 1
    assert list(rests.values()) == [1] * 7 * (size % 4)
