"""The page that anonymous readers share is quick, and never out of date."""

import gzip

import pytest
from django.test import Client

from clubs.services.clubs import edit_club
from clubs.services.players import edit_player
from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import get, read, signed_in, source
from tournaments import services

SHARED = ["", "pairings/", "crosstable/", "bracket/", "projector/"]


@pytest.fixture
def night(club):
    night = make_night(club, size=4, rounds=2, playoff=2)
    services.edit_entry(entry=night.entry(1), name="", by=DESK)
    return night.play(1).pair().catch_up()


def with_card(entry):
    client = Client()
    client.get(entry.card_url)
    return client


def test_a_second_reader_costs_one_query_and_gets_no_cookie(night, django_assert_num_queries):
    for path in SHARED:
        first = get(night, path)
        with django_assert_num_queries(1):
            second = get(night, path, accept_encoding="gzip")
        assert gzip.decompress(second.content) == first.content
        assert not first.cookies
        assert not second.cookies
        assert {"Accept-Encoding", "Accept-Language", "Cookie"} <= set(second["Vary"].split(", "))


def test_a_browser_that_has_the_page_is_told_so_until_it_changes(night):
    etag = get(night)["ETag"]
    assert get(night, if_none_match=etag).status_code == 304
    services.announce(tournament=night.tournament, text="Tea", by=DESK)
    assert "Announcement Tea" in read(night)
    assert get(night, if_none_match=etag).status_code == 200


def test_each_language_has_its_own(night):
    assert '<html lang="en"' in get(night).text
    assert '<html lang="ar" dir="rtl"' in get(night, accept_language="ar").text


def test_a_hand_renews_the_pairings_and_not_the_standings(night, django_assert_num_queries):
    get(night)
    assert "Playing" not in read(night, "pairings/")
    night.hand(night.tables[0])
    assert "Playing" in read(night, "pairings/")
    with django_assert_num_queries(1):
        get(night)


def test_a_hidden_name_is_gone_at_once_except_for_members(night, club, member):
    assert all("North 1" in read(night, path) for path in SHARED)
    edit_player(club=club, player_id=night.entry(1).first_id, hidden=True, by=DESK)
    scorer = signed_in(member(club, "scorer"))
    others = ["print/pairings/", "print/standings/", "export/results.csv", "export/standings.csv"]
    for path in [*SHARED, *others, f"standings/{night.entry(1).pk}/"]:
        assert "North 1" in read(night, path, scorer)
        assert "North 1" not in read(night, path)
    assert '<p id="nobody" class="empty">' in source(night, "pairings/?q=North+1")


def test_a_club_that_turns_private_is_gone_at_once_except_for_card_holders(night, club):
    assert {get(night, path).status_code for path in SHARED} == {200}
    edit_club(club=club, visibility="private", by=DESK)
    player = with_card(night.entry(2))
    assert {get(night, path, player).status_code for path in SHARED} == {200}
    assert {get(night, path).status_code for path in [*SHARED, "print/"]} == {404}


def test_what_one_reader_is_offered_never_reaches_another(night, club, member):
    assert "Desk" in read(night, "", signed_in(member(club, "organiser")))
    player = with_card(night.entry(2))
    assert "Your card" in read(night, "", player)
    assert night.entry(2).key not in source(night, "", player)
    page = read(night)
    assert not any(offer in page for offer in ("Desk", "Your card", "Sign out"))


def test_a_deleted_tournament_is_gone_at_once(night):
    get(night)
    services.delete_tournament(tournament=night.tournament, by=DESK)
    assert get(night).status_code == 404
