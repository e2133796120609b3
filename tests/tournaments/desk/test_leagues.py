"""Running a league from the desk."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from rankings.selectors.nights import latest_night
from scoring.protocols import Write
from tests.pages import OpenPage
from tests.tournaments.desk.organiser import can_press, words
from tests.tournaments.events import DESK, Night
from tournaments import selectors, services
from tournaments.models import Tournament
from tournaments.presenters.desk.state import Desk


def tables(desk, number):
    return selectors.round_views(desk.night.tournament, insider=True)[number - 1].tables


def agenda(desk):
    """The round of each fixture under each heading."""
    sections = Desk(desk.night.tournament, organises=True).agenda
    return {each.key: [row.table.pairing.round.number for row in each.rows] for each in sections}


def send(desk, name, *parts, **changes):
    return OpenPage(desk.client, desk.url(name, *parts)).save(**changes)


@pytest.fixture
def league(desk_for):
    """Round 1 was three days ago."""
    starts_at = (timezone.now() - timedelta(days=3)).replace(second=0, microsecond=0)
    desk = desk_for("round_robin", 4, schedule="fixtures", starts_at=starts_at)
    assert can_press(desk.open(), "Publish the fixtures")
    desk.press("desk-pair", 1)
    return desk


def test_the_desk_opens_on_what_is_overdue_due_and_unconfirmed(league):
    assert agenda(league) == {"overdue": [1, 1], "due": [2, 2]}
    league.score(tables(league, 1)[0], 41, 20)
    early = tables(league, 3)[0]
    league.score(early, 41, 20)
    services.dispute_result(match_id=early.match.public_id, write=Write(DESK))
    assert agenda(league) == {"unconfirmed": [3], "overdue": [1], "due": [2, 2], "latest": [1]}
    page = words(league.open())
    assert "Fixtures played: 1 of 6" in page
    assert "Start the clock" not in page


def test_the_standings_show_matches_in_hand(league):
    league.score(tables(league, 2)[0], 41, 20)
    rows = league.night.standings.rows
    assert sorted((row.played, row.in_hand) for row in rows) == [(0, 1), (0, 1), (1, 0), (1, 0)]
    assert words(league.open("tournament")).count("1 in hand") == 2


def test_a_postponed_fixture_is_no_longer_overdue(league):
    send(league, "desk-table-date", tables(league, 1)[0].pairing.pk, starts_at="2090-01-05T20:00")
    assert agenda(league)["overdue"] == [1]


def test_a_fixture_that_was_only_given_a_venue_moves_with_its_round(league):
    send(league, "desk-table-date", tables(league, 2)[0].pairing.pk, venue="Café")
    send(league, "desk-round-date", 2, starts_at="2090-01-05T20:00")
    pairing = tables(league, 2)[0].pairing
    assert (pairing.when.year, pairing.where) == (2090, "Café")


def test_a_new_start_moves_the_rounds_that_are_neither_begun_nor_moved_by_hand(league):
    first = league.night.tournament.starts_at
    league.score(tables(league, 1)[0], 41, 20)
    send(league, "desk-round-date", 2, starts_at="2090-01-05T20:00")
    send(league, "desk-settings", starts_at="2080-03-01T19:00", every_days=14)
    assert [round_.starts_at for round_ in league.night.tournament.rounds.all()] == [
        first,
        datetime(2090, 1, 5, 20, tzinfo=UTC),
        datetime(2080, 3, 29, 19, tzinfo=UTC),
    ]


def test_a_late_entry_brings_the_button_back(league):
    assert not can_press(league.open(), "Publish the fixtures")
    league.press("desk-add", first="Rami", second="Nour")
    assert can_press(league.open(), "Publish the fixtures")


def test_a_stand_in_is_named_for_a_round_and_taken_back(league):
    pk = league.night.entry(1).pk
    league.press("desk-substitute", pk, leaving="South 1", joining="Ziad", number=2)
    assert "Ziad stands in for South 1 in round 2" in words(league.open("desk-entry", pk))
    league.press("desk-stand-down", pk, 2)
    assert "Ziad" not in words(league.open("desk-entry", pk))


def test_divisions_go_into_the_next_season_with_one_up_and_one_down(desk_for):
    desk = desk_for("round_robin", 4, schedule="fixtures", groups=2)
    chosen = {str(desk.night.entry(seed).pk): 1 + (seed > 2) for seed in (1, 2, 3, 4)}
    send(desk, "desk-groups", **chosen)
    assert "Finish this season first" in words(desk.press("desk-copy", name="Next", promote=1))
    desk.night.play()
    OpenPage(desk.client, desk.url("desk-copy"), having="promote").save(name="Next winter")
    entries = Night(Tournament.objects.get(name="Next winter")).tournament.entries.order_by("seed")
    assert [(entry.name[-1], entry.group) for entry in entries] == [
        *[("1", 1), ("3", 1)],
        *[("2", 2), ("4", 2)],
    ]


def test_taking_the_fixtures_back_asks_first(league):
    assert "Every round goes" in words(league.press("desk-take-back", 1))
    assert league.night.tournament.published_rounds == 3
    league.press("desk-take-back", 1, sure=1)
    assert league.night.tournament.status == "open"


def test_a_fixture_is_in_no_night_until_its_first_score(league, club):
    assert latest_night(club) is None
    league.night.hand(tables(league, 3)[0])
    assert list(latest_night(club).in_play) == [tables(league, 3)[0].match]


def test_a_copy_made_before_check_in_has_the_entries(desk_for):
    desk_for("swiss", 4, check_in=True).press("desk-copy", name="Friday Cup")
    assert Tournament.objects.get(name="Friday Cup").entries.count() == 4
