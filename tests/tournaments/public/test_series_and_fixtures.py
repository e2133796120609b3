"""What the public sees of a series, and of a league."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import read
from tournaments import services


@pytest.mark.parametrize("page", ["pairings/", "bracket/", "projector/"])
def test_a_series_in_play_says_how_it_stands(club, page):
    night = make_night(club, "knockout", 2, best_of=3).pair()
    night.finish(night.tables[0])
    night.finish(night.tables[0], (12, 44))
    assert "1-1, third match" in read(night.catch_up(), page)


def test_a_decided_series_is_told_in_matches_won(club):
    night = make_night(club, "knockout", 2, best_of=3).play()
    assert "Team 1 2 2 Team 2 0" in read(night, "bracket/")
    assert "2-0 in matches" in read(night, "pairings/")


def test_fixtures_and_results_are_listed_by_the_clubs_dates(club):
    club.time_zone = "Asia/Beirut"
    club.save()
    opening = datetime(2090, 1, 5, 22, 30, tzinfo=UTC)
    night = make_night(club, "round_robin", 4, schedule="fixtures", starts_at=opening).pair()
    early, postponed = night.tables
    night.finish(early)
    services.schedule_table(
        tournament=night.tournament,
        pairing_id=postponed.pairing.pk,
        by=DESK,
        starts_at=datetime(2090, 2, 1, 18, tzinfo=UTC),
        venue="Café",
    )
    to_play, results = read(night.catch_up(), "fixtures/").rsplit("Results", 1)
    days = [
        "13 January 2090 Team",
        "00:30 Round 2",
        "20 January 2090",
        "1 February 2090",
        "20:00 Café",
    ]
    assert sorted(days, key=to_play.index) == days
    assert "Team 1 Winner 41 Team 4 20" in results
    assert "2090" not in results
    assert night.tournament.current_round == 2


def test_only_the_first_division_is_on_the_podium(club):
    night = make_night(club, "round_robin", 4, groups=2)
    for seed, group in enumerate((2, 2, 1, 1), 1):
        services.edit_entry(entry=night.entry(seed), group=group, by=DESK)
    podium = read(night.play(), "projector/").split("Final places")[1].split("Group 1")[0]
    assert [f"Team {seed}" in podium for seed in (1, 2, 3, 4)] == [False, False, True, True]


@pytest.mark.parametrize(("begun", "shown"), [(False, "Round 2"), (True, "Round 1")])
def test_an_overdue_fixture_holds_the_projector_only_while_it_is_played(club, begun, shown):
    opening = timezone.now() - timedelta(days=7)
    night = make_night(club, "round_robin", 4, schedule="fixtures", starts_at=opening).pair()
    played, overdue = night.tables
    night.finish(played)
    if begun:
        night.hand(overdue)
    assert shown in read(night.catch_up(), "projector/")
