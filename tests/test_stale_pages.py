"""Two people have the same form open, and one of them saves first."""

from datetime import date

import pytest
from django.urls import reverse

from clubs.access import Actor
from clubs.models import Account
from clubs.services.players import add_player
from clubs.services.teams import add_team
from core.errors import Conflict
from rankings.services.seasons import create_season
from scoring.services import Details, start_match
from tests.pages import OpenPage
from tests.tournaments.desk.organiser import words
from tests.tournaments.events import make_night
from tournaments import services

ADMIN = Actor(site_admin=True)


@pytest.fixture
def open_twice(client, club, member):
    client.force_login(member(club, "owner"))

    def two_pages(name, *parts, having):
        url = reverse(name, args=parts)
        return OpenPage(client, url, having=having), OpenPage(client, url, having=having)

    return two_pages


def club_settings(club):
    return ("club-settings", club.slug), ("name", "Oaks", "Pines"), ("time_zone", "Asia/Beirut")


def house_rules(club):
    club.default_rules = {"tarneeb": {"target": 50}, "arbaa_turub": {"max_hands": 12}}
    club.save()
    return ("club-rules", club.slug), ("tarneeb-target", "52", "53"), ("arbaa_turub-max_hands", "9")


def player(club):
    pk = add_player(club=club, name="Rami", by=ADMIN).pk
    return ("player-edit", club.slug, pk), ("name", "Rami H", "Rami K"), ("hidden", "on")


def team(club):
    pk = add_team(club=club, players=["Rami", "Nour"], name="Oaks", by=ADMIN).pk
    return ("team-edit", club.slug, pk), ("name", "Pines", "Cedars"), ("archived", "on")


def season(club):
    days = {"starts_on": date(2026, 1, 1), "ends_on": date(2026, 12, 31)}
    pk = create_season(club=club, name="2026", by=ADMIN, **days).pk
    return ("season-edit", club.slug, pk), ("name", "Winter", "Spring"), ("ends_on", "2026-06-30")


def match(club):
    sheet = start_match(game="tarneeb", details=Details(), by=ADMIN, club=club)
    return ("match-edit", sheet.match.public_id), ("seat0", "Rami", "Nour"), ("name_b", "Oaks")


def tournament(club):
    return ("desk-settings", make_night(club).id), ("venue", "Hall", "Café"), ("tables", "3")


def entry(club):
    night = make_night(club)
    route = "desk-entry", night.id, night.entry(1).pk
    return route, ("entry-name", "Oaks", "Pines"), ("entry-fixed_table", "2")


every_form = pytest.mark.parametrize(
    "subject", [club_settings, house_rules, player, team, season, match, tournament, entry]
)


@every_form
def test_changes_to_different_fields_are_both_kept(subject, club, open_twice):
    route, (field, value, _), (other_field, other_value) = subject(club)
    first, second = open_twice(*route, having=field)
    assert first.save(**{field: value}).status_code == 302
    assert second.save(**{other_field: other_value}).status_code == 302
    now = open_twice(*route, having=field)[0].values
    assert (now[field], now[other_field]) == (value, other_value)


@every_form
@pytest.mark.parametrize("keep", ["theirs", "yours"])
def test_changes_to_one_field_are_both_shown_and_either_can_stay(subject, keep, club, open_twice):
    route, (field, theirs, yours), (other_field, other_value) = subject(club)
    first, second = open_twice(*route, having=field)
    first.save(**{field: theirs})
    asked = second.save(**{field: yours, other_field: other_value})
    assert asked.status_code == 409
    assert f"Theirs: {theirs} Yours: {yours}" in words(asked)
    assert open_twice(*route, having=field)[0].values[field] == theirs

    assert second.after(asked).save(**{f"keep-{field}": keep}).status_code == 302
    now = open_twice(*route, having=field)[0].values
    assert (now[field], now[other_field]) == (theirs if keep == "theirs" else yours, other_value)


def test_the_same_change_twice_is_no_clash(club, open_twice):
    first, second = open_twice("club-settings", club.slug, having="name")
    assert [page.save(name="Oaks").status_code for page in (first, second)] == [302, 302]


def test_a_rule_is_not_dropped_because_someone_else_chose_a_preset(club, open_twice):
    route, (field, value, _), _ = house_rules(club)
    first, second = open_twice(*route, having=field)
    preset = first.response.context["form"].games["tarneeb"].fields["preset"].choices[0][0]
    first.save(**{"tarneeb-preset": preset})
    asked = second.save(**{field: value})
    assert "tarneeb-preset" in [clash.name for clash in asked.context["form"].clashes]


def test_an_old_list_of_members_does_not_give_a_role_back(club, member, open_twice):
    Account.objects.update(username="zed")  # the list is by name
    scorer = member(club, "scorer").memberships.get()
    first, second = open_twice("club-members", club.slug, having="drawn_from")
    first.save(role="organiser")
    second.save()
    assert "Theirs: Organiser Yours: Owner" in words(second.save(role="owner"))
    scorer.refresh_from_db()
    assert scorer.role == "organiser"


def test_an_old_settings_page_leaves_a_finished_tournament_finished(club, open_twice):
    night = make_night(club, rounds=4).play(2)
    first, second = open_twice("desk-settings", night.id, having="rounds")
    first.save(rounds="2")
    second.save(venue="Hall")
    assert (night.tournament.status, night.tournament.venue) == ("finished", "Hall")


def test_reopening_a_tournament_is_asked_first(club, open_twice):
    night = make_night(club, rounds=2).play(1)
    page, _ = open_twice("desk-settings", night.id, having="rounds")
    night.play(1)
    asked = page.save(rounds="3")
    assert "This change would reopen it" in words(asked)
    assert (night.tournament.status, night.tournament.round_count) == ("finished", 2)
    page.after(asked).save(reopen="1")
    assert (night.tournament.status, night.tournament.round_count) == ("playing", 3)


def test_a_change_that_play_has_ruled_out_is_not_dropped_in_silence(club, open_twice):
    night = make_night(club)
    page, _ = open_twice("desk-settings", night.id, having="format")
    night.pair()
    refused = page.save(format="knockout", venue="Hall")
    assert "can no longer be changed" in words(refused)
    assert night.tournament.venue == ""
    page.after(refused).save()
    assert (night.tournament.format, night.tournament.venue) == ("swiss", "Hall")


def test_a_change_that_names_an_old_revision_is_refused(club):
    seen = make_night(club).tournament
    edit = {"tournament": seen, "by": ADMIN}
    newer = services.edit_tournament(**edit, revision=seen.revision, venue="Hall").revision
    with pytest.raises(Conflict):
        services.edit_tournament(**edit, revision=seen.revision, venue="Café")
    assert services.edit_tournament(**edit, revision=newer, venue="Café").venue == "Café"
