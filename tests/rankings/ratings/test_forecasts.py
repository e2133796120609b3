from statistics import geometric_mean

import pytest

from benchmarks.rating_forecasts import club_mean, elo_forecasts, read_results, score, simulate_club
from rankings.ratings import ClubState, Result
from tests.shared_data import shared_path


def test_the_baseline_is_team_average_elo_with_k_32():
    assert elo_forecasts([Result((1, 2), (3, 4), "a")] * 2) == pytest.approx(
        [0.5, 0.5459], abs=1e-4
    )


def test_real_results_are_forecast_better_than_by_elo_and_never_much_worse_than_by_a_coin():
    scores = [score(read_results(path)) for path in shared_path("results").glob("*.csv")]
    assert len(scores) >= 6
    assert geometric_mean(each.of_elo for each in scores) <= 0.965
    assert max(each.of_coin for each in scores) <= 1.015


@pytest.mark.parametrize("seed", range(6))
def test_a_club_whose_skills_never_change_keeps_its_level(seed):
    assert 1475 <= club_mean(seed) <= 1525


def test_a_club_of_pure_luck_is_told_so():
    luck = score(simulate_club(seed=1, spread=0))
    assert not luck.told_apart
    assert luck.of_coin < 1.005


@pytest.mark.parametrize("margins", [True, False])
def test_skill_shows_where_there_is_some(margins):
    skill = score(simulate_club(seed=1, spread=0.3, margins=margins))
    assert skill.told_apart
    assert skill.of_elo < 1


def test_skill_shows_once_the_forecasts_beat_a_coin_twenty_to_one():
    assert not ClubState(lead_over_coin=2.9).tells_players_apart
    assert ClubState(lead_over_coin=3.0).tells_players_apart
