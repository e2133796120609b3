import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rating_forecasts import simulate_club
from core.errors import Invalid
from rankings.ratings import ClubState, OutdatedState, PlayerState, Rating, Ratings, Result, chance

WIN = Result((1, 2), (3, 4), "a")

totals = st.integers(-60, 70) | st.floats(allow_nan=False, allow_infinity=False)
histories = st.lists(
    st.builds(
        lambda ids, winner, totals: Result(tuple(ids[:2]), tuple(ids[2:4]), winner, totals),
        st.permutations(range(7)),
        st.sampled_from(["a", "b", "a", "b", None]),
        st.none() | st.tuples(totals, totals),
    ),
    min_size=10,
    max_size=40,
)


def replay(results):
    ratings = Ratings()
    for result in results:
        ratings.apply(result)
    return ratings


def others_played():
    return [
        Result((5, 6), (7, 8), "ab"[n % 2], (41, n) if n % 2 == 0 else (n, 41)) for n in range(30)
    ]


def stored(state):
    return json.loads(json.dumps(state.to_json(), allow_nan=False, sort_keys=True))


def test_a_clubs_first_match():
    update = Ratings().apply(WIN)
    assert update.forecast_a == 0.5
    assert update.before == dict.fromkeys([1, 2, 3, 4], Rating(1500, 161, True))
    assert [update.after[player].value for player in (1, 2, 3, 4)] == [1524, 1524, 1476, 1476]


def test_a_rating_is_provisional_until_the_tenth_match():
    assert replay([WIN] * 9).rating(1).provisional
    assert not replay([WIN] * 10).rating(1).provisional


def test_asking_about_a_newcomer_does_not_add_them():
    ratings = replay([WIN])
    assert ratings.rating(99).value == 1500
    assert ratings.forecast((1, 2), (98, 99)) > 0.5
    assert set(ratings.players) == {1, 2, 3, 4}


@given(histories)
def test_winning_never_lowers_losing_never_raises_and_absence_moves_nothing(results):
    ratings = Ratings()
    for result in results:
        earlier = dict(ratings.players)
        update = ratings.apply(result)
        for player, state in earlier.items():
            if player in update.before:
                assert update.before[player] == state.rating
            else:
                assert ratings.players[player] == state
        if result.winner:
            winners, losers = (result.a, result.b) if result.winner == "a" else (result.b, result.a)
            assert all(ratings.rating(p).value >= update.before[p].value for p in winners)
            assert all(ratings.rating(p).value <= update.before[p].value for p in losers)


@given(histories)
def test_the_parts_add_up_and_catching_up_cancels_half_at_most(results):
    ratings = Ratings()
    for result in results:
        update, parts = ratings.apply_in_parts(result)
        for player, (won, margin, catching_up) in parts.items():
            move = update.after[player].value - update.before[player].value
            assert move == won + margin + catching_up
            assert not result.winner or abs(move) >= abs(won + margin) // 2
            assert result.margin or margin == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_worse_surprise_never_costs_less(seed):
    club = replay(simulate_club(seed, 0.3, matches=200, players=12))
    best, second, *others = sorted(club.players, key=club.rating, reverse=True)

    def cost(rivals, totals):
        ratings = Ratings(club.club, club.players)
        update = ratings.apply(Result((best, second), rivals, "b", totals))
        return update.before[best].value - update.after[best].value

    to_ever_weaker_pairs = [cost(tuple(others[n : n + 2]), (20, 41)) for n in (0, 4, 8)]
    by_ever_more = [cost(tuple(others[:2]), (total, 45)) for total in (44, 38, 20, 0, -20)]
    for costs in (to_ever_weaker_pairs, by_ever_more):
        assert costs == sorted(costs)
        assert 0 < costs[0] < costs[-1]


def test_a_favourite_who_scrapes_home_loses_nothing():
    routs = [Result((1, 2), (3, 4), "a", (41, -n)) for n in range(20)]
    ratings = replay(others_played() + routs)
    update, parts = ratings.apply_in_parts(replace(WIN, totals=(41, 40)))
    assert parts[1].result + parts[1].margin == 1
    assert update.after[1].value >= update.before[1].value


@given(histories)
def test_the_forecast_comes_from_the_ratings_shown_before_the_match(results):
    ratings = Ratings()
    for result in results:
        a, b = (tuple(map(ratings.rating, side)) for side in (result.a, result.b))
        assert ratings.apply(result).forecast_a == chance(a, b)


@given(histories)
def test_resuming_with_four_stored_players_gives_exactly_a_replay(results):
    whole = Ratings()
    club, players = stored(ClubState()), {}
    for result in results:
        four = {p: PlayerState.from_json(players[p]) for p in result.a + result.b if p in players}
        resumed = Ratings(ClubState.from_json(club), four)
        assert resumed.apply(result) == whole.apply(result)
        club = stored(resumed.club)
        players |= {player: stored(state) for player, state in resumed.players.items()}
    assert ClubState.from_json(club) == whole.club
    assert {p: PlayerState.from_json(data) for p, data in players.items()} == whole.players


@pytest.mark.parametrize("state", [ClubState(), PlayerState(Rating(1500, 100, True))])
def test_a_state_from_another_method_asks_for_a_replay(state):
    with pytest.raises(OutdatedState):
        type(state).from_json(stored(state) | {"method": 0})


def test_a_wide_win_earns_more_than_a_narrow_one():
    narrow, wide = (replay([*others_played(), replace(WIN, totals=(41, t))]) for t in (39, -10))
    assert 1500 < narrow.rating(1).value < wide.rating(1).value


def test_the_unit_of_the_scores_makes_no_difference():
    results = others_played()
    rescaled = [
        replace(result, totals=tuple(total * 10 ** (n % 4) for total in result.totals))
        for n, result in enumerate(results)
    ]
    assert replay(rescaled).players == replay(results).players


@pytest.mark.parametrize("totals", [(30, 30), (0, 0), (2, 3)])
def test_winners_without_a_lead_are_rated_on_the_win_alone(totals):
    with_totals = replay([*others_played(), replace(WIN, totals=totals)])
    assert with_totals.players == replay([*others_played(), WIN]).players


def test_results_all_written_one_nil_are_rated_on_the_win_alone():
    assert replay([replace(WIN, totals=(1, 0))] * 5).players == replay([WIN] * 5).players


def test_a_draw_brings_the_sides_closer():
    update = replay([WIN] * 5).apply(replace(WIN, winner=None))
    assert 1500 < update.after[1].value < update.before[1].value
    assert update.before[3].value < update.after[3].value < 1500


def test_beating_the_same_people_forever_does_not_earn_a_point_each_time():
    ratings = replay([WIN] * 3000)
    assert ratings.rating(1).value < 3500
    assert ratings.rating(1).uncertainty <= ratings.club.newcomer.uncertainty + 1
    assert ratings.apply(replace(WIN, winner="b")).forecast_a == 0.999


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"b": (2, 3)}, "four different players"),
        ({"a": (1, 2, 5), "b": (3,)}, "two on each side"),
        ({"winner": "draw"}, "not draw"),
        ({"totals": (float("nan"), 1)}, "a number for each side"),
    ],
)
def test_an_impossible_result_is_refused(change, cause):
    with pytest.raises(Invalid, match=cause):
        replace(WIN, **change)


@given(histories)
def test_catching_up_at_most_doubles_a_win_or_a_loss(results):
    ratings = Ratings()
    for result in results:
        for parts in ratings.apply_in_parts(result)[1].values():
            assert not result.winner or abs(parts.catching_up) <= abs(parts.result + parts.margin)
