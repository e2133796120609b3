"""The public pages and the projector, following a tournament that is run through the API."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.servers import Server

HALL = {"viewport": {"width": 1920, "height": 1080}}


class Cup:
    def __init__(self, server, names, **options):
        self.server = server
        self.token = server.kaboot("token", "hall").stdout.strip()
        slug = self.send("POST", "clubs/", {"name": "Hall Club"})["slug"]
        asked = {"name": "Cup", "game": "tarneeb", "format": "swiss", **options}
        self.id = self.send("POST", f"clubs/{slug}/tournaments/", asked)["id"]
        self.url = f"/t/{self.id}/"
        for n, name in enumerate(names):
            self.post("entries/", {"name": name, "players": [f"North {n}", f"South {n}"]})

    def send(self, method, path, body=None):
        return self.server.api(method, path, body, self.token).raise_for_status().json()

    def post(self, path, body=None):
        return self.send("POST", f"tournaments/{self.id}/{path}", body or {})

    def pair(self):
        self.matches = [table["match"] for table in self.post("rounds/")["pairings"]]

    def fail_a_bid(self, table):
        hand = {"side": "a", "bid": 9, "tricks": 6}
        self.send("POST", f"matches/{self.matches[table]}/hands/", hand)

    def finish(self, tables=slice(None)):
        for match in self.matches[tables]:
            self.send("POST", f"matches/{match}/result/", {"totals": {"a": 41, "b": 20}})


@pytest.fixture
def cup(server):
    cup = Cup(server, ["Cedars", "أبناء الجبل", "Émigrés", "Olives"], rounds=2, playoff=2)
    cup.pair()
    return cup


def watching(page, url):
    page.goto(url)
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    return page


def test_a_search_and_an_opened_row_outlast_the_updates(device, cup):
    pairings, standings = watching(device(), f"{cup.url}pairings/"), watching(device(), cup.url)
    pairings.get_by_label("Find my team").fill("ابناء")
    mine = pairings.locator(".pairing:visible")
    expect(mine).to_contain_text("Olives")
    cup.fail_a_bid(1)
    expect(mine.locator(".line > b")).to_have_text(["−9", "7"])

    standings.get_by_role("link", name="Cedars").click()
    expect(standings.locator(".opened")).to_contain_text("No result yet")
    cup.send("DELETE", f"matches/{cup.matches[1]}/hands/1/")
    cup.finish()
    expect(standings.locator(".opened")).to_contain_text("Win 41 : 20")
    expect(standings.get_by_role("link", name="Cedars")).to_be_focused()

    cup.pair()
    expect(pairings.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(mine).to_contain_text("Cedars")


def test_a_phone_with_the_wrong_time_shows_the_right_clock(device, cup):
    phone = device()
    phone.clock.set_system_time(datetime(2001, 1, 1, tzinfo=UTC))
    clock = watching(phone, cup.url).get_by_role("timer")
    cup.post("clock/start/", {"minutes": 40})
    expect(clock).to_have_text(re.compile(r"Time left\s+3[5-9]:\d\d"))
    phone.clock.set_system_time(datetime(2040, 1, 1, tzinfo=UTC))
    cup.post("clock/add/", {"minutes": 10})
    expect(clock).to_have_text(re.compile(r"Time left\s+4[5-9]:\d\d"))
    cup.post("clock/pause/")
    expect(clock).to_have_text(re.compile(r"Clock paused\s+4[5-9]:\d\d"))
    cup.post("clock/start/", {"seconds": 1})
    expect(clock).to_contain_text("Time is up")


def test_the_projector_keeps_its_page_through_updates_and_a_restart(device, tmp_path):
    with Server(tmp_path) as server:
        cup = Cup(server, [f"Team {n}" for n in range(1, 33)])
        cup.pair()
        screen = watching(device(laptop=True, on=server, **HALL), f"{cup.url}projector/")
        shown = screen.locator(".slide:visible")
        expect(shown).to_contain_text("Find your table 2 of 2")
        screen.get_by_role("button", name="Stay on this page").click()
        page = shown.get_attribute("id")
        server.stop()
        server.start()
        cup.post("announcements/", {"text": "Tea is ready"})
        expect(screen.get_by_text("Tea is ready")).to_be_visible()
        screen.mouse.move(900, 500)
        controls = screen.locator(".controls").bounding_box()
        words = screen.get_by_text("Tea is ready").bounding_box()
        assert controls["y"] + controls["height"] <= words["y"]
        expect(shown).to_have_id(page)
        assert screen.evaluate("document.documentElement.scrollHeight") == 1080
        screen.close()


CUT_SHORT = """() => [...document.querySelectorAll(".slide.shown *")]
  .filter((e) => getComputedStyle(e).textOverflow === "ellipsis" && e.scrollWidth > e.clientWidth)
  .map((e) => e.textContent)"""


@pytest.mark.parametrize("shape", ["swiss", "knockout"])
def test_the_projector_shows_two_full_names_whole(device, server, shape):
    names = [f"Mohammad Abu Ghosh & Khaled Nasser {n}" for n in range(24)]
    cup = Cup(server, names, format=shape)
    cup.pair()
    screen = watching(device(laptop=True, **HALL), f"{cup.url}projector/")
    expect(screen.locator(".slide:visible")).to_contain_text("Find your table")
    for _ in range(screen.locator(".slide").count()):
        assert screen.evaluate(CUT_SHORT) == []
        screen.keyboard.press("PageDown")
