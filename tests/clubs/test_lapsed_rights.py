"""What someone could do through a role, or a link, ends when that is taken away."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from clubs.models import Club, Membership
from scoring.models import Match
from tests.tournaments.events import make_night

HAND = {"side": "a", "bid": 7, "tricks": 9}


@pytest.fixture
def boss(api, club, owner):
    Club.objects.update(visibility="private")
    return api.using(owner.token)


@pytest.fixture
def table(boss):
    """A finished match in a private club, and its rematch."""
    first = boss.post("matches/", {"game": "tarneeb", "club": "cedar-club"}).json()
    boss.post(f"matches/{first['id']}/result/", {"totals": {"a": 41, "b": 20}})
    return first, boss.post(f"matches/{first['id']}/rematch/", {}).json()


def scores(browser, match):
    before = Match.objects.get(public_id=match["id"]).hand_count
    browser.post(f"/m/{match['id']}/hands/", HAND | {"tricks": 7 + before})
    return Match.objects.get(public_id=match["id"]).hand_count > before


def membership(account):
    return f"clubs/cedar-club/members/{account.memberships.get().pk}/"


def holding(browser, *keys):
    session = browser.session
    session["keys"] = list(keys)
    session.save()
    return browser


def test_following_a_rematch_as_a_member_gives_no_key(club, member, browser_of, table):
    scorer = member(club, "scorer")
    phone = browser_of(scorer)
    phone.get(f"/m/{table[0]['id']}/next/")
    assert scores(phone, table[1])
    scorer.memberships.all().delete()
    assert phone.get(f"/m/{table[1]['id']}/").status_code == 404
    assert not scores(phone, table[1])


def test_a_guest_with_the_link_follows_the_rematch(client, table):
    client.get(table[0]["score_url"])
    client.get(f"/m/{table[0]['id']}/next/")
    assert scores(client, table[1])


def test_a_removed_members_phones_forget_the_clubs_keys_and_no_others(
    api, boss, club, member, browser_of, table
):
    scorer, elsewhere = member(club, "scorer"), api.post("matches/", {"game": "tarneeb"}).json()
    phones = [holding(browser_of(scorer), table[1]["key"], elsewhere["key"]) for _ in range(2)]
    guest = holding(Client(), table[1]["key"])
    boss.delete(membership(scorer))
    assert [scores(phone, table[1]) for phone in (*phones, guest)] == [False, False, True]
    assert scores(phones[0], elsewhere)


def test_an_organiser_who_steps_down_loses_the_cards_they_opened(boss, club, member, browser_of):
    entry, organiser = make_night(club, size=2).entry(1), member(club, "organiser")
    laptop = browser_of(organiser)
    card = laptop.get(entry.card_url).url
    assert laptop.get(card).status_code == 200
    boss.put(membership(organiser), {"role": "scorer"})
    assert laptop.get(card).status_code == 404


def test_deleting_an_account_takes_the_keys_from_its_other_phones(
    api, club, member, browser_of, table
):
    scorer = member(club, "scorer")
    phone = holding(browser_of(scorer), table[1]["key"])
    assert api.using(scorer.token).post("account/delete/").status_code == 204
    assert not scores(phone, table[1])


def test_upgrading_takes_back_keys_from_those_already_removed(club, member, browser_of, table):
    first, second = table
    removed = holding(browser_of(member(club, "scorer")), second["key"])
    guest = holding(browser_of(member(club, "scorer")), first["key"], second["key"])
    stranger = holding(Client(), second["key"])
    Membership.objects.filter(role="scorer").delete()
    migration = import_module("clubs.migrations.0004_names_and_keys_from_before")
    migration.take_back_lapsed_keys(apps, None)
    assert [scores(phone, second) for phone in (removed, guest, stranger)] == [False, True, True]


def test_a_replaced_key_is_refused_and_leads_to_no_other(api, boss, club, member, table):
    first, second = table
    path = f"matches/{second['id']}/"
    for refused in (second["key"], member(club, "scorer").token):
        assert api.using(refused).post(path + "key/").status_code == 403
    new = boss.post(path + "key/").json()["key"]
    assert api.using(second["key"]).post(path + "hands/", HAND).status_code == 404
    assert api.using(first["key"]).post(f"matches/{first['id']}/rematch/", {}).status_code == 404
    assert api.using(new).post(path + "hands/", HAND).status_code == 201


def test_the_page_asks_before_replacing_a_key(owner, browser_of, table):
    host, guest = browser_of(owner), holding(Client(), table[1]["key"])
    page = f"/m/{table[1]['id']}/new-key/"
    assert page in host.get(f"/m/{table[1]['id']}/share/").text
    host.get(page)
    assert scores(guest, table[1])
    shown = host.post(page, follow=True).text
    assert Match.objects.get(public_id=table[1]["id"]).key in shown
    assert not scores(guest, table[1])


def test_claiming_a_group_leaves_its_table_playing(api, owner):
    made = api.post("matches/", {"game": "tarneeb"}).json()
    friend, claimer = holding(Client(), made["host_key"]), api.using(owner.token)
    claimer.post(f"clubs/{made['club']}/claim/", {"host_key": made["host_key"]})
    assert scores(friend, made)
    friend.post(f"/m/{made['id']}/end/")
    friend.post(f"/m/{made['id']}/rematch/", follow=True)
    rematch = {"id": Match.objects.latest("pk").public_id}
    assert rematch["id"] != made["id"]
    assert scores(friend, rematch)
    assert friend.get(f"/c/{made['club']}/settings/").status_code == 403
    claimer.post(f"matches/{rematch['id']}/key/")
    friend.get(f"/m/{made['id']}/next/")
    assert not scores(friend, rematch)
