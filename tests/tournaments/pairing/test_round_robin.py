from collections import Counter
from math import comb

import pytest

from core.errors import Conflict
from tests.shared_data import shared_json
from tests.tournaments.pairing.nights import change, join, matches, new_event, play, play_out, sides
from tournaments.pairing import check_late_entry, groups, standings
from tournaments.tiebreaks import ByeKind


def test_rounds_follow_the_berger_tables():
    for size, table in shared_json("draws.json")["berger"].items():
        assert [sides(r) for r in play_out(new_event("round_robin", int(size))).rounds] == table


def test_in_an_odd_field_each_entry_rests_once_a_leg():
    event = play_out(new_event("round_robin", 5, legs=2))
    assert [bye.entry for r in event.rounds for bye in r.byes] == [1, 4, 2, 5, 3] * 2
    assert [row.points for row in standings(event)] == [16, 12, 8, 4, 0]


def test_groups_are_snake_seeded():
    assert groups(new_event("round_robin", 8, groups=3)) == ((1, 6, 7), (2, 5, 8), (3, 4))


def test_a_withdrawn_teams_results_stand_and_the_rest_are_walkovers():
    event = play_out(change(play(new_event("round_robin", 4)), 1, withdrawn=True))
    assert [p.result.walkover for p in matches(event) if 1 in p.entries] == [False, True, True]
    assert {row.entry: row.points for row in standings(event)} == {2: 6, 3: 4, 1: 2, 4: 0}


def test_a_late_entry_takes_the_resting_place_and_makes_up_its_match_at_the_end():
    event = play(new_event("round_robin", 5))
    check_late_entry(event)
    event = play_out(join(event, 6))
    assert sides(event.rounds[-1]) == [[1, 6]]
    assert Counter(e for p in matches(event) for e in p.entries) == dict.fromkeys(range(1, 7), 5)


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("late", [1, 2])
@pytest.mark.parametrize("size", [4, 6, 8, 12, 20])
def test_an_even_field_takes_late_entries_and_everyone_still_meets(size, late, legs):
    event = play(new_event("round_robin", size, legs=legs))
    for entry in range(size + 1, size + late + 1):
        check_late_entry(event)
        event = join(event, entry)
    event = play_out(event)
    met = Counter(frozenset(pairing.entries) for pairing in matches(event))
    assert list(met.values()) == [legs] * comb(size + late, 2)
    # Two latecomers owe a match in every round of a full cycle, after the one that they missed.
    fewest = (size + 1) * legs + (late == 2)
    assert len(event.rounds) <= fewest + 1


def test_a_late_entry_prefers_a_group_with_a_resting_place():
    event = join(play(new_event("round_robin", 8, groups=2)), 9)
    assert groups(join(join(event, 10), 11)) == ((1, 4, 5, 8, 9, 10), (2, 3, 6, 7, 11))


def test_nobody_joins_once_the_last_round_is_paired():
    with pytest.raises(Conflict, match="Take it back"):
        check_late_entry(play_out(new_event("round_robin", 4)))


def test_a_skipped_match_is_played_later():
    event = play(change(new_event("round_robin", 4), 4, away=ByeKind.ABSENT))
    event = play_out(change(event, 4, away=None))
    assert sides(event.rounds[-1]) == [[1, 4]]


def test_a_late_night_can_drop_a_round():
    assert len(play_out(new_event("round_robin", 6, rounds=4)).rounds) == 4
