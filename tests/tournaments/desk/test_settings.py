from datetime import UTC, datetime

import pytest
from django.forms.models import model_to_dict
from django.urls import reverse

from scoring.models import Match
from tests.tournaments.desk.organiser import words
from tournaments.models import Tournament

BASICS = {"name": "Thursday Cup", "game": "tarneeb", "format": "swiss"}


@pytest.fixture
def create(client, club, organiser):
    url = reverse("tournament-new", args=[club.slug])
    return lambda **answers: client.post(url, BASICS | answers, follow=True)


def as_shown(desk):
    """What a browser sends when nothing on the settings page is touched."""
    form = desk.open("desk-settings").context["form"]
    fields = [field for each in (form, *form.house_rules.values()) for field in each]
    return {f.html_name: f.value() for f in fields if f.value() is not None}


def test_a_name_is_all_that_has_to_be_typed(create):
    assert "Start with the entries" in words(create())
    tournament = Tournament.objects.get()
    assert (tournament.round_count, tournament.win_points, tournament.tiebreaks) == (None, 2, None)


def test_the_date_is_typed_and_shown_in_the_clubs_zone(create, club):
    club.time_zone = "Asia/Beirut"
    club.save()
    assert "14 Jan · 20:00 · Café" in words(create(starts_at="2027-01-14T20:00", venue="Café"))
    assert Tournament.objects.get().starts_at == datetime(2027, 1, 14, 18, tzinfo=UTC)


def test_house_rules_start_as_the_clubs_own(create, club):
    club.default_rules = {"tarneeb": {"target": 61}}
    club.save()
    create()
    assert Tournament.objects.get().rules["target"] == 61


def test_fields_that_do_not_go_with_the_format_are_passed_over(create):
    create(format="knockout", rounds="many", playoff="4", groups="2", third_place="on")
    tournament = Tournament.objects.get()
    assert (tournament.playoff, tournament.groups, tournament.third_place) == (0, 1, True)


@pytest.mark.parametrize(
    ("size", "hours", "advice"),
    [
        ("6", "4", "Round robin · 5 rounds. Playing time: about 3:45 hours"),
        ("١٣", "4,5", "Swiss · 4 rounds · then a playoff of 4. Playing time: about 4:30 hours"),
    ],
)
def test_a_format_is_suggested_and_nothing_is_created(create, size, hours, advice):
    page = create(name="", suggest="", **{"evening-size": size, "evening-hours": hours})
    assert advice in words(page)
    assert "required." not in words(page)
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("answers", "problem"),
    [
        ({"playoff": "1"}, "A playoff needs at least 2 entries."),
        ({"win": "0"}, "A win must score more than a loss"),
        ({"draw": "nan"}, "Enter a number."),
        ({"starts_at": "0001-01-01T00:00"}, "Check the year in the date."),
        ({"tiebreak1": "wins", "tiebreak2": "wins"}, "A tie-break is listed twice."),
        ({"tarneeb-preset": "custom"}, "Check the house rules."),
    ],
)
def test_bad_settings_are_explained_and_the_form_is_kept(create, answers, problem):
    page = create(**answers)
    assert page.status_code == 400
    assert problem in words(page)
    assert 'value="Thursday Cup"' in page.text


@pytest.mark.parametrize("played", [0, 1, 3])
def test_saving_untouched_settings_changes_nothing(desk_for, played):
    options = {
        "rounds": 2,
        "playoff": 2,
        "points": {"win": 1, "draw": 0.5},
        "rules": {"target": 51},
    }
    desk = desk_for("swiss", 4, starts_at=datetime(2027, 1, 14, 18, tzinfo=UTC), **options)
    before = model_to_dict(desk.night.play(played).tournament)
    assert "Saved." in words(desk.press("desk-settings", **as_shown(desk)))
    assert model_to_dict(desk.night.tournament) == before


def test_once_play_has_begun_the_format_stays_and_the_rest_can_change(desk_for):
    desk = desk_for("swiss", 8, rounds=4)
    desk.night.play(1)
    changes = {"format": "knockout", "rounds": "3", "tiebreak1": "wins", "tiebreak2": ""}
    desk.press("desk-settings", **as_shown(desk) | changes)
    tournament = desk.night.tournament
    assert (tournament.format, tournament.round_count) == ("swiss", 3)
    assert tournament.tiebreaks == ["wins", "difference"]


def test_deleting_first_says_what_goes_with_it(desk_for):
    desk = desk_for("swiss", 4)
    desk.night.play(2)
    assert "4 entries 2 rounds 4 matches" in words(desk.open("desk-delete"))
    assert "The tournament is deleted." in words(desk.press("desk-delete"))
    assert not Tournament.objects.exists()
    assert not Match.objects.exists()
