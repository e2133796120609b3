"""Six friends, two phones, and two evenings a week apart."""

import re

from playwright.sync_api import expect

from tests.browser.table import shared_link, start, tap_hand, wait_until_live, wait_until_sent

A_WEEK_PASSES = """
from datetime import timedelta
from django.db.models import F
from rankings.models import Attendance
from scoring.models import Match

week, group = timedelta(days=7), {"club__slug": "%s"}
Match.objects.filter(**group).update(played_at=F("played_at") - week)
Attendance.objects.filter(**group).update(since=F("since") - week, ticked_at=F("ticked_at") - week)
"""


def win_with_two_kaboots(phone):
    """That is 32 points, which ends a match only under this group's own target of 31."""
    wait_until_live(phone)
    for _ in range(2):
        tap_hand(phone, "a", 13, bid=7)
        wait_until_sent(phone)
    expect(phone.get_by_role("button", name="Rematch")).to_be_visible()


def expect_sitting_out(phone, *names):
    expect(phone.locator(".sitting-out bdi")).to_have_text(list(names))


def test_the_second_evening_needs_no_name_and_no_rule(device, server):
    host, friend = device(), device()
    first = start(host, names=("Rami", "Lina", "أحمد", "Dana"), target=31)
    friend.goto(shared_link(host, first, "Members' link"))
    slug = friend.url.split("/")[-3]
    friend.get_by_role("link", name="Who is here?").first.click()
    friend.get_by_label("Anyone else").fill("Sami\nنور")
    friend.get_by_role("button", name="Save").click()
    expect(friend.locator(".queue bdi")).to_have_text(["Sami", "نور"])

    win_with_two_kaboots(host)
    host.get_by_role("button", name="Losers out").click()
    expect_sitting_out(host, "Dana", "Lina")
    friend.get_by_role("link", name=re.compile("Sami & نور")).click()
    win_with_two_kaboots(friend)
    friend.get_by_role("link", name="The night's table").click()
    friend.get_by_role("link", name="Sum up the night").click()
    expect(friend.locator(".leading th")).to_have_text(["Rami", "أحمد"])
    expect(friend.locator(".highlight")).to_have_count(4)

    server.kaboot("manage", "shell", "-c", A_WEEK_PASSES % slug).check_returncode()

    friend.goto("/")
    expect(friend.get_by_role("button", name="Start this match")).to_be_in_viewport(ratio=1)
    friend.get_by_role("button", name="Start this match").click()
    expect_sitting_out(friend, "Sami", "نور")
    host.goto("/")
    host.locator(".lead .match-card").click()
    expect(host).to_have_url(friend.url)
    win_with_two_kaboots(host)
    host.get_by_role("button", name="Everyone in turn").click()
    expect(host.locator(".sitting-out bdi")).to_have_count(2)
    expect(friend).to_have_url(host.url)
    win_with_two_kaboots(friend)

    nights = server.api("GET", f"clubs/{slug}/nights/").json()["results"]
    assert [night["match_count"] for night in nights] == [2, 2]
    tonight = server.api("GET", f"clubs/{slug}/nights/{nights[0]['id']}/").json()["rows"]
    assert {row["name"] for row in tonight} == {"Rami", "Lina", "أحمد", "Dana", "Sami", "نور"}
    assert len(server.api("GET", f"clubs/{slug}/players/").json()["results"]) == 6
