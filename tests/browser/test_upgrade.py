"""What release 0.1 left on a phone."""

import json

from playwright.sync_api import expect

from tests.browser.table import expect_totals, tap_opening, wait_until_live, wait_until_sent


def test_its_outbox_is_sent(device, server):
    match = server.api("POST", "matches/", {"game": "tarneeb"}).json()
    path, first = f"/m/{match['id']}/", {"side": "a", "bid": 7, "tricks": 9}
    server.api("POST", f"matches/{match['id']}/hands/", first, match["key"])
    taps = [
        ("undo", "undo/", 1, first),
        ("add", "hands/", 1, {"side": "b", "bid": 7, "tricks": 10}),
        ("add", "hands/", 2, {"side": "a", "bid": 8, "tricks": 8}),
    ]
    items = [
        {"kind": kind, "url": path + url, "number": number, "hand": hand, "id": f"tap-{index}"}
        for index, (kind, url, number, hand) in enumerate(taps)
    ]
    box = {"base": [first], "items": items, "totals": {"a": 8, "b": 10}}
    phone = device()
    phone.goto("/")
    stored = [f"kaboot.outbox.{path}score/", json.dumps(box)]
    phone.evaluate("([key, box]) => localStorage.setItem(key, box)", stored)
    phone.goto(f"{path}key/{match['key']}/")
    expect_totals(phone, 8, 10)
    wait_until_sent(phone)
    hands = server.api("GET", f"matches/{match['id']}/").json()["hands"]
    assert [hand["tricks"] for hand in hands] == [10, 8]


def test_a_page_reloads_for_a_newer_pad_but_not_for_new_names(device, server):
    match = server.api("POST", "matches/", {"game": "tarneeb"}).json()
    phone, path = device(), f"matches/{match['id']}/"
    phone.goto(f"/m/{match['id']}/key/{match['key']}/")
    wait_until_live(phone)
    phone.evaluate("window.sameLoad = true")
    tap_opening(phone, "a", 9)
    server.api("PATCH", path, {"sides": {"a": "Cedars"}}, match["key"])
    expect(phone.locator("[data-step=a9]:visible")).to_contain_text("Cedars")
    assert phone.evaluate("window.sameLoad") is True

    phone.evaluate("document.getElementById('pad').removeAttribute('hx-headers')")
    with phone.expect_event("load"):
        server.api("PATCH", path, {"sides": {"a": "Pines"}}, match["key"])
    expect(phone.locator("[data-step=a9]:visible")).to_contain_text("Pines")
