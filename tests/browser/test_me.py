"""What a phone does for its player, and what a stream shows of a table."""

import re

from playwright.sync_api import expect

from tests.browser.hall import Organiser, open_sheet, press
from tests.browser.table import wait_until_live

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


def test_a_new_round_buzzes_my_page_and_a_finished_sheet_and_moves_the_scoreboard(device, server):
    organiser = Organiser(server, rounds=3)
    entries = organiser.enter("Cedars", "Pines", "Olives", "Figs")
    first, club = organiser.post("rounds/"), organiser.get("")["club"]
    players = organiser.call("GET", f"clubs/{club}/players/")["results"]
    own = next(player["id"] for player in players if player["name"] == "Cedars North")

    me, scorer, stream = device(), device(), device(laptop=True)
    for phone in (me, scorer):
        phone.add_init_script(COUNT_BUZZES)
    me.goto(f"/c/{club}/player/{own}/")
    press(me, "This is me")
    me.goto(f"/t/{organiser.id}/pairings/")
    expect(me.locator(".pairing", has_text="Cedars")).to_have_css("outline-style", "solid")
    expect(me.locator(".pairing", has_text="Pines")).to_have_css("outline-style", "none")
    me.goto("/")
    wait_until_live(me)
    open_sheet(organiser.hand_card(entries[0], scorer))
    scorer.route("**/score/", lambda route: route.fulfill(status=204))  # so that it stays
    stream.goto(f"/t/{organiser.id}/tables/1/scoreboard/")
    expect(stream.locator("html")).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    for table in first["pairings"]:
        organiser.call("POST", f"matches/{table['match']}/result/", {"totals": {"a": 41, "b": 9}})
    expect(me.get_by_text("You have no table just now")).to_be_visible()
    expect(stream.locator(".won")).to_contain_text("41")
    assert [phone.evaluate("buzzes") for phone in (me, scorer)] == [0, 0]

    organiser.post("rounds/")
    for phone in (me, scorer):
        expect(phone).to_have_title(re.compile("🔔 Round 2, table 1, against Pines"))
        assert phone.evaluate("buzzes") == 1
    expect(stream.locator("#scoreboard")).to_contain_text("Round 2, table 1")


def test_a_bid_reaches_the_scoreboard_and_another_sites_script(device, server):
    match = server.api("POST", "matches/", {"game": "tarneeb"}).json()
    board, elsewhere = device(laptop=True), device(laptop=True, secure=True)
    board.goto(f"/m/{match['id']}/scoreboard/")
    expect(board.locator("#connection")).to_have_attribute("data-state", "live")
    elsewhere.goto("/static/img/icon.svg")  # another origin than 127.0.0.1, and with no policy
    listen = "url => { new EventSource(url).onmessage = e => window.told = JSON.parse(e.data) }"
    elsewhere.evaluate(listen, f"{server.url}/live/matches/{match['id']}/")

    server.api("PUT", f"matches/{match['id']}/in-play/", {"side": "b", "bid": 9}, match["key"])
    expect(board.locator("footer")).to_contain_text("They bid 9")
    elsewhere.wait_for_function("() => window.told?.in_play?.bid === 9")


def test_share_opens_the_phones_sheet_with_the_present_score_and_no_key(device, server):
    match = server.api("POST", "matches/", {"game": "tarneeb"}).json()
    phone = device(secure=True)
    phone.add_init_script("navigator.share = async (shared) => { window.shared = shared.text }")
    phone.goto(f"/m/{match['id']}/key/{match['key']}/")
    wait_until_live(phone)
    hand = {"side": "a", "bid": 7, "tricks": 9}
    server.api("POST", f"matches/{match['id']}/hands/", hand, match["key"])
    phone.get_by_role("link", name="Share").click()
    text = phone.wait_for_function("() => window.shared").json_value()
    assert "Us: 9" in re.sub("[\u2068\u2069]", "", text)
    assert text.endswith(f"/m/{match['id']}/")
    assert match["key"] not in text


def test_a_card_in_the_background_rings_and_notifies_once_asked_to(device, server):
    organiser = Organiser(server)
    entries = organiser.enter("Cedars", "Pines")
    phone = device(secure=True)
    phone.add_init_script(
        """window.tones = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
        Object.defineProperty(Notification, "permission", { value: "granted" });
        ServiceWorkerRegistration.prototype.showNotification = (words) => (window.shown = words);
        document.hasFocus = () => false;"""
    )
    organiser.hand_card(entries[0], phone)
    phone.evaluate("navigator.serviceWorker.ready")
    phone.get_by_label("Ring when I have a table").check()
    phone.evaluate("tones = 0")
    organiser.post("rounds/")
    words = phone.wait_for_function("() => window.shown").json_value()
    assert words == "Round 1, table 1, against Pines"
    assert phone.evaluate("tones") > 0
    expect(phone.get_by_label("Ring when I have a table")).to_be_checked()
