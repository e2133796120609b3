from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Invalid
from rankings.ratings import Rating, fair_tables, partnerships


def present(*values):
    return {player: Rating(value, 50, False) for player, value in enumerate(values)}


def gap(values, w, x, y, z):
    return values[w] + values[x] - values[y] - values[z]


def test_the_strongest_partners_the_weakest():
    tables = partnerships(present(1700, 1600, 1500, 1400))
    assert [table.a for table in tables] == [(0, 3), (0, 2), (0, 1)]
    assert [round(table.chance_a, 2) for table in tables] == [0.5, 0.63, 0.74]


def test_the_last_to_arrive_sit_out():
    assert fair_tables(present(1900, 1500, 1500, 1500, 1500, 1500)).sitting_out == [4, 5]


def test_two_strong_players_face_each_other():
    seating = fair_tables(present(1800, 1800, 1500, 1500, 1500, 1400, 1400, 1500))
    assert [table.chance_a for table in seating.tables] == [0.5, 0.5]


def test_no_seating_of_eight_is_fairer():
    values = [1811, 1640, 1622, 1575, 1490, 1433, 1402, 1260]
    best = min(gap(values, *p[:4]) ** 2 + gap(values, *p[4:]) ** 2 for p in permutations(range(8)))
    tables = fair_tables(present(*values)).tables
    assert sum(gap(values, *table.a, *table.b) ** 2 for table in tables) == best


@given(st.lists(st.integers(1000, 2000), min_size=4, max_size=41))
def test_everyone_present_has_one_place(values):
    tables, sitting_out = fair_tables(present(*values))
    seated = [player for table in tables for player in table.a + table.b]
    assert sorted(seated + sitting_out) == list(range(len(values)))
    assert len(sitting_out) < 4


@pytest.mark.parametrize("arrange", [fair_tables, partnerships])
def test_three_players_are_too_few(arrange):
    with pytest.raises(Invalid, match="four players, not 3"):
        arrange(present(1500, 1500, 1500))
