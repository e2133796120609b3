"""The page that readers share is quick, and never out of date."""

import gzip

import pytest
from django.test import Client
from django.urls import get_resolver

from clubs.models import Club
from clubs.services.clubs import edit_club
from clubs.services.players import edit_player
from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import get, read, signed_in, source
from tournaments import services
from tournaments.plugins.cached_pages import PAGES
from tournaments.views.public import pages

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


def test_a_query_that_the_page_does_not_read_shares_it_and_is_not_written_into_it(
    night, django_assert_num_queries
):
    assert "from-a-chat" not in source(night, "crosstable/?fbclid=from-a-chat")
    with django_assert_num_queries(1):
        get(night, "crosstable/?utm_source=another")
    assert 'value="Team 2"' in source(night, "pairings/?fbclid=1&q=Team+2")
    assert 'value="Team 2"' not in source(night, "pairings/?fbclid=1")


def test_phones_with_different_cards_share_a_page_until_a_card_is_replaced(
    night, django_assert_num_queries
):
    one, other = with_card(night.entry(2)), with_card(night.entry(3))
    get(night, "", one)
    with django_assert_num_queries(2):  # the session, and the version
        assert "Your card" in read(night, "", other)
    services.replace_key(entry=night.entry(3), by=DESK)
    assert "Your card" in read(night, "", one)
    assert "Your card" not in read(night, "", other)


def test_a_member_s_page_is_kept_for_that_browser_and_goes_with_the_role(
    night, club, member, django_assert_num_queries
):
    account = member(club, "organiser")
    laptop, phone = signed_in(account), signed_in(account)
    own = [[source(night, "", each) for _ in range(2)][-1] for each in (laptop, phone)]
    assert own[0] != own[1]  # each has its own token for signing out
    with django_assert_num_queries(4):  # the session, the account, the version and the role
        assert source(night, "", laptop) == own[0]
    club.memberships.all().delete()
    assert "Desk" not in read(night, "", laptop)


def test_a_reader_who_becomes_the_host_in_mid_request_leaves_no_page_for_strangers(
    night, club, monkeypatch
):
    edit_player(club=club, player_id=night.entry(1).first_id, hidden=True, by=DESK)
    player, draw = with_card(night.entry(2)), pages.showing_for

    def become_the_host_then_draw(request, tournament_id):
        monkeypatch.undo()
        Club.objects.update(host_key=night.entry(2).key)
        return draw(request, tournament_id)

    monkeypatch.setattr(pages, "showing_for", become_the_host_then_draw)
    assert "North 1" in read(night, "", player)
    Club.objects.update(host_key="")
    assert "North 1" not in read(night, "", with_card(night.entry(3)))


def test_programs_share_the_standings_with_those_who_may_see_the_same(
    night, club, member, django_assert_num_queries
):
    path = f"/api/v1/tournaments/{night.tournament.public_id}/standings/"

    def standings(token="", **headers):
        headers |= {"authorization": f"Bearer {token}"} if token else {}
        return Client().get(path, headers=headers)

    edit_player(club=club, player_id=night.entry(1).first_id, hidden=True, by=DESK)
    scorer = member(club, "scorer")
    for _ in range(2):
        assert "North 1" in standings(scorer.token).text
        assert standings(scorer.token)["Cache-Control"] == "private, no-store"
        assert "North 1" not in standings().text
    with django_assert_num_queries(1):
        assert standings().json()["current"]
    night.finish(night.tables[0])
    assert not standings().json()["current"]
    scorer.tokens.all().delete()
    assert standings(scorer.token).status_code == 401


def test_every_cached_page_is_a_route():
    api = get_resolver().namespace_dict["api"][1]
    names = {*get_resolver().reverse_dict, *(f"api:{name}" for name in api.reverse_dict)}
    assert set(PAGES) <= names
