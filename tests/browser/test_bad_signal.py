"""No hand is lost to a bad connection, over plain HTTP or on a secure origin."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    expect_totals,
    shared_link,
    start,
    stop_the_clock,
    tap_hand,
    wait_until_live,
    wait_until_sent,
)
from tests.servers import Server, eventually


@pytest.fixture(params=[False, True], ids=["insecure", "secure"])
def phone(request, device):
    page = device(secure=request.param)
    page.goto("/")
    assert page.evaluate("isSecureContext") == request.param
    return page


def tricks_of(server, match_id):
    return [hand["tricks"] for hand in server.api("GET", f"matches/{match_id}/").json()["hands"]]


def undo(page):
    page.get_by_role("button", name="Undo").click()


def test_tarneeb_goes_on_to_the_end_with_no_network(phone, server):
    match_id = start(phone)
    tap_hand(phone, "b", 9, bid=7)
    wait_until_sent(phone)
    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_have_text("Offline")
    undo(phone)
    tap_hand(phone, "a", 13, bid=13)
    tap_hand(phone, "b", 5, bid=9)
    expect_totals(phone, 34, -9)
    undo(phone)
    tap_hand(phone, "a", 13, bid=7)
    expect(phone.locator(".headline")).to_have_text("We win!")
    expect(phone.locator("#sheet tr.waiting")).to_have_count(2)
    assert tricks_of(server, match_id) == [9]

    phone.context.set_offline(False)
    wait_until_sent(phone)
    expect_totals(phone, 42, 0)
    assert tricks_of(server, match_id) == [13, 13]


def test_arbaa_turub_hands_survive_a_closed_tab(phone, server):
    match_id, context = start(phone, "Arba'a Turub"), phone.context
    context.set_offline(True)
    for tricks in (22, 20):
        tap_hand(phone, "b", tricks)
    expect(phone.locator(".headline")).to_have_text("They need 21 or more to win")
    tap_hand(phone, "b", 21)
    expect(phone.locator(".headline")).to_have_text("They win!")
    phone.close()

    context.set_offline(False)
    context.new_page().goto("/")
    eventually(lambda: tricks_of(server, match_id) == [22, 20, 21])


def test_an_answer_lost_after_the_server_had_saved(phone, server):
    match_id = start(phone)

    def lose_the_answer(route):
        request = route.request
        cookies = "; ".join(f"{c['name']}={c['value']}" for c in phone.context.cookies())
        headers = {**request.headers, "cookie": cookies, "origin": server.url}
        saved = server.http.post(
            f"/m/{match_id}/hands/", content=request.post_data, headers=headers
        )
        lost.append(saved.status_code)
        route.abort()

    lost = []
    phone.route("**/hands/", lose_the_answer, times=1)
    tap_hand(phone, "a", 9, bid=8)
    tap_hand(phone, "a", 9, bid=8)
    wait_until_sent(phone)
    expect_totals(phone, 18, 0)
    assert (lost, tricks_of(server, match_id)) == ([200], [9, 9])


@pytest.mark.parametrize(
    ("choice", "sheet"),
    [
        ("Keep the other phone's", [10, 7]),
        ("Use mine instead", [9, 7]),
        ("Add mine as the next hand", [10, 9, 7]),
    ],
)
def test_the_scorer_chooses_when_another_phone_has_moved_on(phone, server, choice, sheet):
    match_id = start(phone)
    key = shared_link(phone, match_id, "Keep score too").split("/")[-2]
    phone.context.set_offline(True)
    tap_hand(phone, "a", 9, bid=8)
    tap_hand(phone, "b", 7, bid=7)
    server.api("POST", f"matches/{match_id}/hands/", {"side": "a", "bid": 8, "tricks": 10}, key)
    phone.context.set_offline(False)

    question = phone.get_by_role("dialog")
    expect(question).to_contain_text("bid 8, took 10")
    expect(question).to_contain_text("bid 8, took 9")
    question.get_by_text(choice).click()
    wait_until_sent(phone)
    assert tricks_of(server, match_id) == sheet


@pytest.mark.parametrize(
    "taps",
    [
        [".masthead > .action"],
        ["#sheet td > a"],
        [".menu summary", ".menu [href$='/night/']"],
        [".menu summary", ".menu [formaction$='/end/']"],
    ],
    ids=["share", "pencil", "night", "end"],
)
def test_offline_nothing_leads_away_from_the_sheet(phone, taps):
    start(phone)
    tap_hand(phone, "a", 9, bid=8)
    wait_until_sent(phone)
    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_have_text("Offline")
    stop_the_clock(phone)
    for selector in taps:
        phone.locator(selector).click()
    expect(phone.get_by_text("You are offline, and that needs a connection.")).to_be_visible()
    expect_totals(phone, 9, 0)


def test_links_and_forms_work_while_only_the_stream_is_down(device):
    page = device()
    start(page)
    page.route("**/live/**", lambda route: route.abort())
    page.reload()
    page.locator(".menu summary").click()
    page.get_by_role("button", name="End the match now").click()
    expect(page.locator(".turn")).to_have_text("Ended early")
    page.get_by_role("link", name="Share").click()
    expect(page.get_by_role("heading", name="Keep score too")).to_be_visible()


def test_on_a_secure_origin_a_match_reopens_while_the_server_is_away(device, tmp_path):
    with Server(tmp_path) as own:
        page = device(secure=True, on=own)
        match_id = start(page, names=["Rami", "Lina"])
        kept = (
            f"async () => Boolean(await caches.match('/m/{match_id}/score/', {{ignoreVary: true}}))"
        )
        eventually(lambda: page.evaluate(kept))
        tap_hand(page, "a", 9, bid=8)
        wait_until_sent(page)
        own.stop()

        page.goto("/")
        page.get_by_role("link", name="Rami 9 Lina 0").click()
        expect_totals(page, 9, 0)
        tap_hand(page, "b", 10, bid=7)
        page.reload()
        expect_totals(page, 9, 10)
        page.get_by_role("link", name="Kaboot").click()
        page.get_by_role("link", name="Rami 9 Lina 10 Waiting to send: 1").click()
        expect_totals(page, 9, 10)

        own.start()
        wait_until_live(page)
        wait_until_sent(page)
        assert tricks_of(own, match_id) == [9, 10]


def test_the_screen_stays_awake_until_the_match_is_over(device):
    page = device(secure=True)
    page.add_init_script(
        """navigator.wakeLock.request = async () => {
            window.awake = true;
            return { release() { window.awake = false; } };
        };"""
    )
    start(page, target=16)
    assert page.evaluate("window.awake") is True
    tap_hand(page, "a", 13, bid=7)
    eventually(lambda: page.evaluate("window.awake") is False)


def test_the_browser_finds_nothing_wrong_with_installing_it(device):
    page = device(secure=True)
    page.goto("/")
    faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {fault["errorId"] for fault in faults["installabilityErrors"]} <= {"in-incognito"}
    assert page.request.get("/manifest.json").json()["display"] == "standalone"
