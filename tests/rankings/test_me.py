"""A phone on which someone has said "This is me"."""

from datetime import UTC, datetime

import pytest

from clubs.models import Club, Player
from tests.markup import flat
from tests.streams import words_sent
from tests.tournaments.events import DESK, make_night
from tournaments import services


def pk_of(name):
    return Player.objects.get(name=name).pk


@pytest.fixture
def say_me(client, club):
    return lambda name, query="": client.get(f"/c/{club.slug}/player/{pk_of(name)}/me/{query}")


@pytest.fixture
def tables_of(api, club):
    path = f"clubs/{club.slug}/rankings/players"
    return lambda name: api.get(f"{path}/{pk_of(name)}/tables/").json()["results"]


def test_the_home_page_opens_with_my_table_results_and_rating(client, club, say_me, catch_up):
    night = make_night(club, "swiss", 4).play(1).pair()
    catch_up()
    say_me("North 1")
    page = flat(client.get("/").text)
    mine = page[: page.index('class="hero')]
    assert "Round 2, table 1," in mine
    assert flat("<bdi>North 3</bdi> &amp; <bdi>South 3</bdi>") in mine
    assert "<dt>Rating</dt>" in mine

    stream = f"/live/clubs/{club.slug}/players/{pk_of('North 1')}/?page=me"
    night.finish_round()
    assert "You have no table just now" in words_sent(stream)
    say_me("North 1", "?forget")
    assert "North 1" not in client.get("/").text


def test_it_gives_no_rights(client, club, say_me):
    match = make_night(club, "swiss", 4).pair().table_of(1).match
    say_me("North 1")
    assert client.get(f"/m/{match.public_id}/score/").url == match.get_absolute_url()
    Club.objects.update(visibility="private")
    assert "North 1" not in client.get("/").text


def test_head_to_head_is_one_tap_from_another_players_page(client, club, say_me):
    make_night(club, "swiss", 4)
    say_me("North 1")
    page = client.get(f"/c/{club.slug}/player/{pk_of('North 2')}/").text
    link = f"/player/{pk_of('North 1')}/matches/?game=tarneeb&amp;against={pk_of('North 2')}"
    assert link in page


@pytest.mark.parametrize("tab", ["standings", "pairings", "crosstable", "bracket"])
def test_each_of_a_tournaments_tables_says_whose_a_row_is(client, club, tab):
    night = make_night(club, "round_robin", 4, playoff=2).play()
    assert f"{pk_of('North 1')} {pk_of('South 1')}" in client.get(f"/t/{night.id}/{tab}/").text


def test_a_fixture_is_its_stand_ins_and_not_the_absent_players(club, tables_of):
    opening = datetime(2027, 3, 4, 18, tzinfo=UTC)
    night = make_night(club, "round_robin", 4, schedule="fixtures", starts_at=opening, venue="Hall")
    entry = night.pair().entry(1)
    services.substitute(entry=entry, leaving="North 1", joining="Guest", number=1, by=DESK)
    ((guest,), (absent,)) = tables_of("Guest"), tables_of("North 1")
    assert (guest["round"], absent["round"]) == (1, 2)
    assert (guest["starts_at"], guest["venue"]) == ("2027-03-04T18:00:00Z", "Hall")
    night.finish(night.table_of(1))
    assert tables_of("Guest") == []
