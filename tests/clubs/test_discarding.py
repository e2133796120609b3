"""Large writes: nobody sees them half done."""

import pytest
from django.apps import apps
from django.db import IntegrityError

from clubs.access import Actor
from clubs.models import Club, Player, Team
from clubs.services import discarding
from clubs.services.clubs import delete_club
from clubs.services.discarding import ERASING, adopt, discard_rows, drafting
from clubs.services.lineups import team_of
from clubs.services.merges import merge_players
from core.db.cascades import rows_under
from core.db.transactions import writing
from core.errors import Conflict
from tests.access.world import World

KABOOT = Actor(site_admin=True)


@pytest.fixture
def every_club_is_large(monkeypatch):
    monkeypatch.setattr(discarding, "FEW_ROWS", 0)


def player(club, name):
    return Player.objects.create(club=club, name=name, name_key=name.lower())


def row_counts():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


@pytest.mark.usefixtures("db", "every_club_is_large")
def test_a_large_club_is_gone_at_once_and_the_worker_erases_it_and_no_other(api, client, catch_up):
    other, world = World("Pine"), World("Oak")
    things, kept = world.things, [rows.count() for rows in rows_under(other.club)]
    reads = {
        f"clubs/{things['club']}/": world.credentials["owner"],
        f"matches/{things['match']}/": things["match_key"],
        f"tournaments/{things['cup']}/standings/": things["entry_key"],
    }
    for path, key in reads.items():
        assert api.using(key).get(path).status_code == 200
    job_id = delete_club(club=world.club, by=world.owner)
    for path, key in reads.items():
        assert api.using(key).get(path).status_code == 404
    assert "Erasing its records" in client.get(f"/clubs/deleted/{job_id}/").text
    catch_up()
    assert "All its records are erased" in client.get(f"/clubs/deleted/{job_id}/").text
    assert not Club._base_manager.filter(pk=world.club.pk).exists()
    assert [rows.count() for rows in rows_under(other.club)] == kept


@pytest.mark.usefixtures("every_club_is_large")
def test_the_owner_of_a_large_club_is_shown_how_far_the_erasing_has_got(club, member, client):
    client.force_login(member(club, "owner"))
    page = client.post("/c/cedar-club/delete/", {"name": club.name}, follow=True)
    assert '<progress id="done" max="100" value="0">' in page.text
    Club.objects.create(slug="cedar-club")  # its address is free already


@pytest.mark.usefixtures("every_club_is_large")
def test_erasing_that_is_cut_short_goes_on_where_it_stopped(club, catch_up, monkeypatch):
    before = row_counts() | {"clubs.Club": 0}
    for number in range(200):
        player(club, f"P{number}")
    job_id = delete_club(club=club, by=KABOOT)
    with monkeypatch.context() as patch:
        patch.setattr("core.jobs.steps.hands_first.give_way", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            catch_up()
    assert (Player.objects.count(), ERASING.percent_done(job_id)) == (150, 25)
    catch_up()
    assert row_counts() == before


def test_a_drafts_rows_appear_only_when_it_is_adopted(club, catch_up):
    with drafting(club) as draft:
        player(draft, "Rami")
        assert (list(Club.objects.all()), club.players.count()) == ([club], 0)
        with writing():
            adopt(draft, club)
    catch_up()
    assert (list(Club._base_manager.all()), club.players.get().name) == ([club], "Rami")


def test_a_draft_that_clashes_with_a_new_player_is_erased(club, catch_up):
    with drafting(club) as draft:
        player(draft, "Omar")
        player(draft, "Rami")
        rami = player(club, "Rami")
        with pytest.raises(IntegrityError), writing():
            adopt(draft, club)
    catch_up()
    assert list(Player.objects.all()) == [rami]


def test_a_drafts_team_that_sits_down_to_play_outlives_the_draft(club, catch_up):
    rami, omar = player(club, "Rami"), player(club, "Omar")
    with drafting(club) as draft:
        Team.objects.create(club=draft, first=rami, second=omar)
        team = team_of(rami, omar)
    catch_up()
    assert list(club.teams.all()) == [team]


def test_a_merge_waits_for_discarded_rows_that_point_at_its_players(club, catch_up):
    rami, omar, ramy = (player(club, name) for name in ("Rami", "Omar", "Ramy"))
    team_of(ramy, omar)
    discard_rows(club, club.teams.all())
    assert not club.teams.exists()
    with pytest.raises(Conflict, match="An import is being saved or undone"):
        merge_players(club=club, keep_id=rami.pk, drop_id=ramy.pk, by=KABOOT)
    catch_up()
    assert merge_players(club=club, keep_id=rami.pk, drop_id=ramy.pk, by=KABOOT) == rami


def test_a_club_can_be_deleted_while_a_draft_points_at_its_players(club, catch_up):
    with drafting(club) as draft:
        Team.objects.create(club=draft, first=player(club, "Rami"), second=player(club, "Omar"))
        delete_club(club=club, by=KABOOT)
    catch_up()
    assert not Club._base_manager.exists()
