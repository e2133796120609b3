"""A team's scoring page when the night does not go to plan."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import Organiser, expect_words, open_sheet, press, win_by_hands
from tests.browser.table import expect_totals, tap_hand, wait_until_live, wait_until_sent


@pytest.fixture
def organiser(server):
    return Organiser(server, visibility="private", rounds=3)


@pytest.fixture
def entries(organiser):
    return organiser.enter("Cedars", "Pines", "Olives", "Figs")


def finish(organiser, round_):
    for table in round_["pairings"]:
        organiser.call("POST", f"matches/{table['match']}/result/", {"totals": {"a": 41, "b": 9}})


def test_a_sheet_waits_for_its_hands_before_it_moves_on(device, organiser, entries):
    first = organiser.post("rounds/")
    phone = organiser.hand_card(entries[0], device())
    open_sheet(phone)
    sheet = phone.url
    phone.route("**/hands/", lambda route: route.abort())
    tap_hand(phone, "a", 9, bid=8)
    phone.clock.install()
    finish(organiser, first)
    organiser.post("rounds/")
    expect(phone.get_by_role("link", name="Go to round 2, table 1")).to_be_visible()
    phone.clock.run_for(10_000)
    expect(phone.locator("#waiting")).to_have_text("Waiting to send: 1")
    assert phone.url == sheet

    phone.unroute("**/hands/")
    expect_words(phone, "Round 2, table 1, against Pines")
    held = organiser.call("GET", f"matches/{sheet.split('/')[-3]}/")["held_hands"]
    assert [hand["tricks"] for hand in held] == [9]
    phone.goto(sheet)
    expect_words(phone, "Round 2, table 1, against Pines")


def test_a_round_taken_back_then_a_key_replaced(device, organiser, entries):
    organiser.post("rounds/")
    phone = organiser.hand_card(entries[0], device())
    open_sheet(phone)
    organiser.call("DELETE", f"tournaments/{organiser.id}/rounds/1/")
    expect_words(phone, "Your first table will appear here")
    wait_until_live(phone)

    match = organiser.post("rounds/")["pairings"][0]["match"]
    expect_words(phone, "Round 1, table 1, against Olives")
    organiser.call("POST", f"matches/{match}/hands/", {"side": "b", "bid": 7, "tricks": 8})
    expect_totals(phone, 0, 8)
    open_sheet(phone)
    organiser.post(f"entries/{entries[0]['id']}/key/")
    expect(phone.get_by_text("the card was replaced")).to_be_visible()


def test_the_pad_stays_on_a_small_screen_under_every_notice(device, server):
    organiser = Organiser(server, format="mixer", confirmation="opponent")
    names = [f"Abdel Rahman Al Khatib the {n}" for n in ("First", "Second", "Third", "Fourth")]
    entries = [organiser.post("entries/", {"players": [name]}) for name in names]
    organiser.post("rounds/")
    phone = organiser.hand_card(entries[0], device())
    open_sheet(phone)
    tap_hand(phone, "a", 9, bid=8)
    wait_until_sent(phone)
    organiser.post("announcements/", {"text": "Tea is served in the back room. " * 9})
    organiser.post("clock/start/", {"seconds": 1})
    press(phone, "Call the organiser")
    expect(phone.get_by_role("button", name="Cancel the call")).to_be_visible()
    for words in ("Tea is served", "this is the last hand"):
        expect_words(phone, words)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert phone.evaluate(size) == [360, 640]

    tap_hand(phone, "a", 9, bid=8)
    expect_words(phone, "to confirm it on their own card")
    assert phone.evaluate(size) == [360, 640]


def test_a_result_reached_offline_is_reported_when_the_signal_returns(device, organiser, entries):
    organiser.post("rounds/")
    phone = organiser.hand_card(entries[0], device())
    open_sheet(phone)
    phone.context.set_offline(True)
    win_by_hands(phone, "a")
    expect(phone.get_by_text("as soon as the waiting hands are sent")).to_be_visible()
    phone.context.set_offline(False)
    expect_words(phone, "You won, 42 to 0")
