"""With fewer tables than matches."""

import random

import pytest

from tests.tournaments.api.program import ok


def room(event):
    """Each pairing's table and state, by its better seed."""
    seeds = event.seeds()
    tables = event.round()["pairings"]
    return {min(seeds[p["a"]], seeds[p["b"]]): (p["table"], p["state"]) for p in tables}


def test_the_next_match_takes_whichever_table_is_free_first(cup):
    swiss = cup("swiss", 8, tables=2)
    swiss.pair((1, 5), (2, 6), (3, 7), (4, 8))
    ok(swiss.win(2))
    assert (room(swiss)[3], room(swiss)[4][1]) == ((2, "ready"), "queued")
    assert swiss.history()[0] == "Given a free table: Round 1 · Table 2 · Team 3 against Team 7"
    for seed in (3, 7):
        told = ok(swiss.card(seed).get(swiss.path + "card/"))["pairing"]
        assert (told["table"], told["state"]) == (2, "ready")
    ok(swiss.win(3))
    assert room(swiss)[4] == (2, "ready")


def test_a_team_with_a_fixed_table_waits_for_that_one(cup):
    swiss = cup("swiss", 8, tables=2)
    for seed in (1, 2):
        ok(swiss.desk.patch(f"{swiss.path}entries/{swiss.id(seed)}/", {"fixed_table": 1}))
    swiss.pair((1, 5), (2, 6), (3, 7), (4, 8))
    ok(swiss.win(3))
    ok(swiss.win(4))
    assert room(swiss)[2] == (1, "queued")
    ok(swiss.win(1))
    assert room(swiss)[2] == (1, "ready")


def test_a_series_keeps_its_table_until_it_is_decided(cup):
    swiss = cup("swiss", 4, tables=1, best_of=3, confirmation="opponent")
    swiss.pair((1, 3), (2, 4))
    ok(swiss.win(1, by=swiss.card(1)))
    assert room(swiss) == {1: (1, "unconfirmed"), 2: (1, "queued")}
    ok(swiss.card(3).post(swiss.match(1) + "confirm/"))
    assert room(swiss)[2] == (1, "queued")
    ok(swiss.win(1, by=swiss.card(1)))
    assert room(swiss) == {1: (1, "unconfirmed"), 2: (1, "ready")}


def test_another_table_or_a_walkover_lets_the_next_match_in(cup):
    swiss = cup("swiss", 8, tables=2)
    swiss.pair((1, 5), (2, 6), (3, 7), (4, 8))
    ok(swiss.patch(tables=3))
    assert room(swiss)[3] == (3, "ready")
    ok(swiss.entry(5, "withdraw"))
    assert room(swiss)[4] == (1, "ready")


def test_a_match_that_is_open_again_does_not_share_the_table_that_it_gave_up(cup):
    swiss = cup("swiss", 6, tables=2)
    swiss.pair((1, 4), (2, 5), (3, 6))
    ok(swiss.entry(4, "withdraw"))
    ok(swiss.entry(4, "reinstate"))
    assert (room(swiss)[3], room(swiss)[1][1]) == ((1, "ready"), "queued")
    ok(swiss.win(2))
    assert room(swiss)[1] == (2, "ready")


def test_a_match_that_is_moved_away_frees_its_table(cup):
    swiss = cup("swiss", 6, tables=2)
    swiss.pair((1, 4), (2, 5), (3, 6))
    ok(swiss.post("rounds/1/move/", {"entry": swiss.id(2), "table": 1}))
    assert room(swiss) == {1: (1, "ready"), 2: (1, "queued"), 3: (2, "ready")}


@pytest.mark.parametrize("seed", range(3))
def test_no_table_is_shared_and_none_stands_empty_while_a_match_waits(cup, seed):
    chance = random.Random(seed)
    size = chance.randint(2, 4)
    night = cup("swiss", 16, tables=size, rounds=1).night.pair()
    while waiting := night.round.waiting_for:
        in_use = [table.number for table in waiting if table.state == "ready"]
        assert len(in_use) == len(set(in_use)) == min(size, len(waiting))
        night.finish(chance.choice(waiting))
