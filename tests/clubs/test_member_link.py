"""The link with which friends score a group's matches."""

import pytest
from django.test import Client

from clubs.models import Club
from scoring.models import Match

HAND = {"side": "a", "bid": 7, "tricks": 9}


@pytest.fixture
def made(api):
    return api.post("matches/", {"game": "tarneeb"}).json()


@pytest.fixture
def host(api, made):
    return api.using(made["host_key"])


@pytest.fixture
def link(host, made):
    return host.get(f"clubs/{made['club']}/members-link/").json()


@pytest.fixture
def friend(link):
    phone = Client()
    phone.get(link["url"])
    return phone


def test_a_friend_starts_a_second_table_and_scores_both(friend, made):
    pad = friend.post("/new/tarneeb/", {"club": made["club"]}).url
    for page in (pad.removesuffix("score/"), f"/m/{made['id']}/"):
        friend.post(page + "hands/", HAND)
    assert [match.hand_count for match in Club.objects.get().matches.all()] == [1, 1]


def test_it_deletes_and_manages_nothing(api, link, made):
    member, club, match = api.using(link["key"]), f"clubs/{made['club']}/", f"matches/{made['id']}/"
    answers = [
        member.delete(match),
        member.post(match + "key/"),
        member.delete(club),
        member.patch(club, {"name": "Mine"}),
        member.post(club + "members-link/"),
        member.post(club + "players/", {"name": "Ziad"}),
    ]
    assert [answer.status_code for answer in answers] == [403] * 6


def test_it_leads_to_no_key_that_would_outlast_it(api, friend, link, made):
    member, match = api.using(link["key"]), f"matches/{made['id']}/"
    member.post(match + "result/", {"totals": {"a": 41, "b": 0}})
    answers = [
        member.get(match),
        member.post(match + "rematch/", {}),
        member.post("matches/", {"game": "tarneeb", "club": made["club"]}),
        friend.get(f"/m/{made['id']}/share/"),
        friend.get(f"/m/{made['id']}/next/", follow=True),
        friend.get(f"/c/{made['club']}/night/"),
    ]
    keys = [made["host_key"], *Match.objects.values_list("key", flat=True)]
    assert [key for key in keys for answer in answers if key in answer.text] == []
    assert friend.session["keys"] == [link["key"]]


def test_a_replaced_link_stops_every_phone_that_came_by_it(api, host, friend, link, made):
    new = host.post(f"clubs/{made['club']}/members-link/").json()
    assert friend.post(f"/m/{made['id']}/hands/", HAND).status_code == 403
    assert Client().get(link["url"]).status_code == 403
    assert new["key"] not in friend.get(f"/c/{made['club']}/night/").text
    assert api.using(new["key"]).post(f"matches/{made['id']}/hands/", HAND).status_code == 201


def test_the_page_asks_before_turning_it_off(client, made, link):
    client.get(f"/c/{made['club']}/key/{made['host_key']}/")
    page = f"/c/{made['club']}/members-link/"
    assert link["key"] in client.get(f"/m/{made['id']}/share/").text
    assert client.post(page, {"off": 1}).status_code == 409
    assert Club.objects.get().member_key == link["key"]
    client.post(page, {"off": 1, "sure": 1})
    assert Club.objects.get().member_key == ""


def test_a_club_has_a_description_and_a_contact_line_that_stay_text(api, client, club, owner):
    about = {"description": "Thursdays at <b>eight</b>\nUpstairs", "contact": "rami@example.org"}
    api.using(owner.token).patch("clubs/cedar-club/", about)
    assert about.items() <= api.get("clubs/cedar-club/").json().items()
    page = client.get("/c/cedar-club/").text
    assert "Thursdays at &lt;b&gt;eight&lt;/b&gt;<br>Upstairs" in page
    assert 'href="mailto:rami@example.org"' in page
