"""The main jobs in Firefox and WebKit, over plain HTTP."""

import pytest

from tests.browser.engines import firefox, started, webkit
from tests.browser.hall import PASSWORD, Organiser
from tests.servers import eventually

LIVE = "#connection[data-state=live]"


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def running(request, server):
    with started(request.param, server) as browser:
        yield browser


@pytest.fixture
def browser(running):
    running.open("/")
    assert running.run("return [isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    yield running
    running.driver.delete_all_cookies()
    running.run("localStorage.clear()")


def tap_hand(browser, side, tricks, bid=""):
    browser.tap(f"[name=pick][value^='{side}{bid}']")
    browser.tap(f"[name=tricks][value='{tricks}']")


def start(browser, game):
    browser.tap("button", game)
    browser.sees(LIVE)
    return browser.driver.current_url.split("/")[-3]


def tricks_of(server, match_id):
    return [hand["tricks"] for hand in server.api("GET", f"matches/{match_id}/").json()["hands"]]


def test_a_match_is_played_to_the_end_with_no_signal(browser, server):
    match_id = start(browser, "Tarneeb")
    tap_hand(browser, "b", 9, bid=7)
    eventually(lambda: tricks_of(server, match_id) == [9])
    with browser.wifi.switched_off():
        tap_hand(browser, "a", 13, bid=13)
        tap_hand(browser, "b", 5, bid=9)
        browser.sees_totals(34, 0)
        browser.tap("[form=undo]")
        tap_hand(browser, "a", 13, bid=7)
        browser.sees(".headline", "We win!")
        browser.tap(".masthead > .action")
        browser.sees(".notice", "You are offline")
        assert tricks_of(server, match_id) == [9]
    eventually(lambda: tricks_of(server, match_id) == [9, 13, 13])
    browser.sees_totals(42, 9)


def test_a_waiting_hand_outlives_its_page_and_is_asked_about(browser, server):
    match = server.api("POST", "matches/", {"game": "arbaa_turub"}).json()
    browser.open(f"/m/{match['id']}/key/{match['key']}/")
    browser.sees(LIVE)
    with browser.wifi.switched_off():
        tap_hand(browser, "a", 22)
        browser.sees("#waiting", "1")
        browser.driver.get("about:blank")
    server.api("POST", f"matches/{match['id']}/hands/", {"side": "b", "tricks": 20}, match["key"])
    browser.open(f"/m/{match['id']}/score/")
    browser.tap("dialog [data-choice=both]")
    eventually(lambda: tricks_of(server, match["id"]) == [20, 22])
    browser.sees_totals(1, 1)


def test_four_bids_outlive_a_reload_and_are_scored(browser, server):
    match = server.api("POST", "matches/", {"game": "forty_one", "dealer": 3}).json()
    browser.open(f"/m/{match['id']}/key/{match['key']}/")
    browser.sees(LIVE)
    for bid in (3, 4, 2, 3):
        browser.tap(f"[data-bid='{bid}']")
    browser.driver.refresh()
    browser.sees(".in-play", "That is 12 of 13 tricks.")
    browser.tap(".speakers label", "4")
    browser.tap("[name=played]")
    path = f"matches/{match['id']}/"
    eventually(lambda: server.api("GET", path).json()["seat_totals"] == [3, -4, 2, 3])


def test_a_watcher_follows_in_arabic(browser, server):
    match = server.api("POST", "matches/", {"game": "tarneeb"}).json()
    browser.open(f"/m/{match['id']}/")
    browser.tap(".menu summary")
    browser.tap(".menu [lang=ar]")
    browser.sees(f"[dir=rtl] {LIVE}")
    hand = {"side": "a", "bid": 8, "tricks": 6}
    server.api("POST", f"matches/{match['id']}/hands/", hand, match["key"])
    browser.sees_totals(-8, 7)
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")


def test_a_round_goes_from_the_desk_to_a_card_and_the_projector(browser, server):
    organiser = Organiser(server, rounds=2, confirmation="none")
    cedars, *_ = organiser.enter("Cedars", "Pines", "Olives", "Figs")
    browser.open(f"/t/{organiser.id}/desk/", 1366, 768)
    browser.fill("[name=username]", organiser.username)
    browser.fill("[name=password]", PASSWORD)
    browser.tap("main button", "Sign in")
    browser.sees(LIVE)
    browser.tap("button", "Pair round 1")
    browser.fill("[data-table='2'] .side-a input", "41")
    browser.fill("[data-table='2'] .side-b input", "-8")
    browser.tap("[data-table='2'] .save")
    eventually(lambda: organiser.get("rounds/1/")["pairings"][1]["totals"] == {"a": 41, "b": -8})

    browser.driver.delete_all_cookies()
    browser.open(f"/t/{organiser.id}/card/{cedars['key']}/")
    browser.tap("a, button", "Keep score")
    tap_hand(browser, "a", 13, bid=13)
    tap_hand(browser, "a", 13, bid=7)
    browser.sees("[data-spoken]", "You won, 42 to 0")

    browser.open(f"/t/{organiser.id}/projector/", 1366, 768)
    browser.sees(".slide.shown", "Cedars")
    (first,) = browser.texts(".slide > h2")
    browser.tap("[data-turn='1']")
    eventually(lambda: browser.texts(".slide > h2") != [first])
    assert len(browser.shown(".slide")) == 1
    browser.open(f"/t/{organiser.id}/standings/")
    browser.sees("table", "Cedars")
