"""Everyone can see what was bid, from the scorer's first tap."""

from playwright.sync_api import expect

from tests.browser.hall import Organiser, open_sheet
from tests.browser.table import (
    expect_totals,
    shared_link,
    start,
    tap_hand,
    tap_opening,
    tap_tricks,
    wait_until_live,
    wait_until_sent,
)
from tests.servers import eventually

NAMES = ["Rami", "Lina", "Omar", "Dana"]
NINE = "Rami & Omar bid 9. Five tricks bring it down."


def expect_bid(words, *pages):
    for page in pages:
        expect(page.locator(".in-play")).to_have_text(words)


def opened(page, path):
    page.goto(path)
    wait_until_live(page)
    return page


def test_the_table_sees_the_bid_and_a_reload_keeps_it(device):
    scorer = device()
    match_id = start(scorer, names=NAMES)
    watcher = opened(device(), f"/m/{match_id}/")
    second = opened(device(), shared_link(scorer, match_id, "Keep score too"))
    tap_opening(scorer, "b", 7)
    expect_bid("Lina & Dana bid 7. Seven tricks bring it down.", scorer, watcher, second)
    scorer.get_by_role("button", name="Back").click()
    expect_bid("", scorer, watcher, second)

    tap_opening(scorer, "a", 9)
    expect_bid(NINE, scorer, watcher, second)
    expect(second.locator(".openings")).to_be_visible()
    for page in (scorer, second):
        page.reload()
        expect(page.locator("[data-step=a9]")).to_be_visible()
    tap_tricks(scorer, 10)
    expect_totals(watcher, 10, 0)
    expect_bid("", scorer, watcher, second)
    expect(second.locator(".openings")).to_be_visible()


def test_offline_only_the_bid_still_in_play_is_sent(device, server):
    scorer, sent = device(), []
    match_id = start(scorer, names=NAMES)
    scorer.context.set_offline(True)
    tap_hand(scorer, "b", 8, bid=7)
    tap_opening(scorer, "a", 9)
    expect_bid(NINE, scorer)
    scorer.on("response", lambda answer: sent.append(answer.url.split("/")[-2]))
    scorer.context.set_offline(False)
    wait_until_sent(scorer)
    in_play = eventually(lambda: server.api("GET", f"matches/{match_id}/").json()["in_play"])
    assert in_play == {"side": "a", "bid": 9, "bidder": 0}
    expect_bid(NINE, scorer)
    assert sent.count("in-play") <= 1


def test_four_bids_show_and_outlive_a_reload(device, server):
    body = {"game": "forty_one", "players": NAMES, "dealer": 3}
    match = server.api("POST", "matches/", body).json()
    scorer = opened(device(), f"/m/{match['id']}/key/{match['key']}/")
    watcher = opened(device(), f"/m/{match['id']}/")
    for bid in (3, 4, 2, 3):
        scorer.locator(f"[data-bid='{bid}']").click()
        if bid == 4:
            scorer.reload()
            expect(scorer.locator(".speakers b")).to_have_text(["3", "4", "·", "·"])
    words = "Rami bid 3. Lina bid 4. Omar bid 2. Dana bid 3. That is 12 of 13 tricks."
    expect_bid(words, scorer, watcher)
    scorer.reload()
    scorer.locator("[name=played]").click()

    expect(watcher.locator("#board .total")).to_have_text(["3", "2", "4", "3"])
    expect_bid("", scorer, watcher)


def test_the_other_teams_card_and_the_projector_show_it(device, server):
    organiser = Organiser(server, rounds=1)
    cedars, pines = organiser.enter("Cedars", "Pines")
    organiser.post("rounds/")
    scorer, card = organiser.hand_card(cedars, device()), organiser.hand_card(pines, device())
    projector = opened(device(laptop=True), f"/t/{organiser.id}/projector/")
    open_sheet(scorer)
    tap_opening(scorer, "a", 9)
    words = "Cedars bid 9. Five tricks bring it down."
    expect_bid(words, scorer, card)
    expect(projector.locator(".pairing .state")).to_have_text(words)
    tap_tricks(scorer, 9)
    expect(projector.locator(".pairing .state")).to_have_text("Playing")
    expect_bid("", card)


def test_a_hand_is_not_saved_on_a_bid_that_another_phone_has_changed(device):
    scorer = device()
    match_id = start(scorer, names=NAMES)
    second = opened(device(), shared_link(scorer, match_id, "Keep score too"))
    tap_opening(scorer, "a", 8)
    expect(second.locator(".in-play")).to_contain_text("bid 8")
    tap_opening(second, "a", 9)
    expect_bid(NINE, scorer)

    tap_tricks(scorer, 8)
    expect(scorer.locator("#notices")).to_contain_text("Another phone changed the bid")
    expect(scorer.locator("[data-step=a9]")).to_be_visible()
    expect_totals(scorer, 0, 0)
    tap_tricks(scorer, 8)
    expect_totals(second, -9, 5)
