import pytest

from rankings.ratings import Rating, chance, team_rating


def pair(value, uncertainty=0):
    return (Rating(value, uncertainty, False),) * 2


def test_a_team_100_points_ahead_wins_63_times_in_100():
    assert chance(pair(1600), pair(1500)) == pytest.approx(0.6306, abs=1e-4)
    assert chance(pair(1500), pair(1600)) == pytest.approx(0.3694, abs=1e-4)


def test_uncertain_ratings_promise_less():
    assert chance(pair(1600, 200), pair(1500, 200)) == pytest.approx(0.6092, abs=1e-4)


def test_no_match_is_a_certainty():
    assert chance(pair(0), pair(9000)) == 0.001


def test_a_team_is_its_players_average_and_provisional_if_either_is():
    assert team_rating(Rating(1600, 60, False), Rating(1451, 80, True)) == Rating(1526, 50, True)
