"""Series and fixtures in the printouts, the results' file and the picture."""

import csv
import io
from datetime import UTC, datetime

import pytest

from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import get, read
from tournaments import services
from tournaments.presenters.public.posters import round_poster


def results(night):
    return list(csv.DictReader(io.StringIO(get(night, "export/results.csv").text.lstrip("\ufeff"))))


@pytest.fixture
def final(club):
    """One match each, in a final of three to 61."""
    stages = {"final": {"best_of": 3, "rules": {"target": 61}}}
    night = make_night(club, "knockout", 2, stages=stages).pair()
    night.finish(night.tables[0], (61, 20))
    night.finish(night.tables[0], (30, 62))
    return night


def test_the_file_has_a_row_for_each_match_of_a_series(final):
    assert [(r["Match"], r["Score A"], r["Winner"], r["Series"]) for r in results(final)] == [
        ("1", "61", "Team 1", "1-1, third match"),
        ("2", "30", "Team 2", "1-1, third match"),
        ("3", "", "", "1-1, third match"),
    ]


def test_paper_and_the_picture_say_how_a_series_stands(final):
    assert "1-1, third match" in read(final, "print/pairings/")
    sheets = read(final, "print/sheets/?round=1")
    assert (sheets.count("First to 61"), sheets.count("Match 3")) == (1, 1)
    assert "Best of 3 1 2 3 Side A 61 30 Side B 20 62" in sheets
    poster = round_poster(final.tournament, 1)
    assert "Best of 3" in poster.notes


def test_a_series_gets_a_sheet_for_each_match_that_it_may_take(club):
    night = make_night(club, "swiss", 4, best_of=3).pair()
    assert read(night, "print/sheets/?round=1").count("First to 41") == 6


def test_a_moved_fixture_has_its_own_date_and_venue_in_the_clubs_zone(club):
    club.time_zone = "Asia/Amman"
    club.save()
    start = datetime(2031, 1, 2, 17, tzinfo=UTC)
    night = make_night(club, "round_robin", 4, schedule="fixtures", starts_at=start).pair()
    moved = {"starts_at": start.replace(day=5), "venue": "The annex"}
    pairing = night.tables[1].pairing
    services.schedule_table(tournament=night.tournament, pairing_id=pairing.pk, by=DESK, **moved)
    first, second, *_later = results(night)
    assert first["Date and time"].startswith("2031-01-02 20:00")
    assert (second["Date and time"][:10], second["Venue"]) == ("2031-01-05", "The annex")
    assert "Sunday 5 January 2031 Round 1 20:00 The annex" in read(night, "print/fixtures/")
    assert "Sunday 5 January · 20:00 · The annex" in read(night, "print/pairings/")
