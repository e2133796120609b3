from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from rankings.rotation import Rotation

WINNING_SIDES = st.lists(st.sampled_from([0, 1]), min_size=1, max_size=30)


def losers_of(seats, winner):
    return seats[1 - winner :: 2]


def spread(played, players):
    sat_out = [sum(player not in seats for seats in played) for player in players]
    return max(sat_out) - min(sat_out)


@given(st.integers(4, 15), st.integers(1, 40))
def test_in_turn_sit_outs_differ_by_at_most_one(size, matches):
    here, played = dict.fromkeys(range(size), 0), []
    for _ in range(matches):
        played.append(Rotation(played, here).in_turn(here))
        assert len(set(played[-1])) == 4
        assert spread(played, here) <= 1


@given(WINNING_SIDES, st.randoms(use_true_random=False))
def test_among_five_sit_outs_differ_by_at_most_one_however_the_next_is_chosen(winners, random):
    here, played = dict.fromkeys(range(5), 0), [[0, 1, 2, 3]]
    for winner in winners:
        rotation, last = Rotation(played, here), played[-1]
        ways = [rotation.losers_out(here, last, losers_of(last, winner)), rotation.in_turn(here)]
        played.append(random.choices(ways, [4, 1])[0])
        assert len(set(played[-1])) == 4
        assert spread(played, here) <= 1


def test_among_five_a_loser_goes_out_unless_both_have_had_their_turn():
    here = dict.fromkeys("ABCDE", 0)
    assert Rotation(["ABCD"], here).losers_out(here, "ABCD", "BD") == list("ABCE")
    assert Rotation(["ABCD", "ABCE"], here).losers_out(here, "ABCE", "BE") == list("ADCE")
    third = Rotation(["ABCD", "ABCE", "ADCE"], here).losers_out(here, "ADCE", "DE")
    assert third == list("ADBE")


@given(st.integers(6, 11), WINNING_SIDES)
def test_among_six_or_more_the_winners_stay_and_nobody_is_passed_in_the_queue(size, winners):
    here, played = dict.fromkeys(range(size), 0), [[0, 1, 2, 3]]
    waits = Counter(range(4, size))
    for winner in winners:
        last = played[-1]
        seats = Rotation(played, here).losers_out(here, last, losers_of(last, winner))
        assert seats[winner::2] == last[winner::2]
        left = [waits[player] for player in waits if player not in seats]
        assert all(waits[player] >= max(left, default=1) for player in losers_of(seats, winner))
        waits = Counter({player: waits[player] + 1 for player in here if player not in seats})
        played.append(seats)


@given(st.integers(4, 7), st.integers(1, 12))
def test_a_latecomer_plays_next_and_then_takes_turns_like_the_rest(size, missed):
    here, played = dict.fromkeys(range(size), 0), []
    for number in range(missed + 20):
        if number == missed:
            here["late"] = missed
        played.append(Rotation(played, here).in_turn(here))
    assert "late" in played[missed]
    assert spread(played[missed:], here) <= 2


def test_four_take_each_partner_in_turn():
    here, played = dict.fromkeys("ABCD", 0), []
    for _ in range(3):
        played.append(Rotation(played, here).in_turn(here))
    assert sorted(seats[(seats.index("A") + 2) % 4] for seats in played) == ["B", "C", "D"]
