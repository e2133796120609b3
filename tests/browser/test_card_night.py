"""A card night on real phones, over plain HTTP."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    expect_totals,
    shared_link,
    start,
    stop_the_clock,
    tap_hand,
    tap_opening,
    tap_tricks,
    wait_until_live,
    wait_until_sent,
)
from tests.servers import Server
from tests.shared_data import shared_json

NAMES = ("Rami", "Lina", "Omar", "Dana")


def joined(device, path, **options):
    page = device(**options)
    page.goto(path)
    wait_until_live(page)
    return page


def hands_of(server, match_id):
    return server.api("GET", f"matches/{match_id}/").json()["hands"]


@pytest.mark.parametrize("number", [0, 1])
def test_a_real_paper_sheet_ends_on_the_papers_totals(device, number):
    paper = shared_json("paper_sheets.json")["matches"][number]
    scorer = device()
    watcher = joined(device, f"/m/{start(scorer, target=paper['target'])}/")
    for hand, totals in zip(paper["hands"], paper["running_totals"], strict=True):
        expect(scorer.locator(".openings")).to_be_in_viewport(ratio=1)
        tap_hand(scorer, **hand)
        expect_totals(watcher, *totals)
    for page in (scorer, watcher):
        expect_totals(page, *paper["final"])
        expect(page.locator(".headline")).to_have_text("We win!")
    assert scorer.evaluate("scrollY") == 0


@pytest.mark.parametrize(
    ("game", "buttons", "totals"),
    [
        ("Tarneeb", ["Them: bid 8", re.compile(r"^6 −8 \+7$")], (7, -8)),
        ("Arba'a Turub", ["Us", "21 to 15"], (1, 0)),
        ("Arba'a Turub", ["Tied, 18 each"], (0, 0)),
    ],
)
def test_a_hand_takes_two_taps_at_most(device, server, game, buttons, totals):
    page = device()
    match_id = start(page, game)
    for name in buttons:
        button = page.get_by_role("button", name=name, exact=True)
        expect(button).to_be_in_viewport(ratio=1)
        button.tap()
    expect_totals(page, *totals)
    wait_until_sent(page)
    assert len(hands_of(server, match_id)) == 1


def test_a_double_tap_enters_one_hand(device, server):
    page = device()
    match_id = start(page)
    page.locator("[name=pick][value=a8]").dblclick()
    page.locator("[name=tricks][value='9']:visible").dblclick()
    wait_until_sent(page)
    expect(page.locator(".openings")).to_be_visible()
    assert [hand["tricks"] for hand in hands_of(server, match_id)] == [9]


def test_a_hand_by_keyboard_alone_is_announced(device):
    page = device(laptop=True)
    start(page)
    page.locator("[name=pick][value=a7]").focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Us. −7. Them. 12")


def test_the_notice_of_an_undo_covers_no_score_and_goes_with_the_next_tap(device):
    page = device()
    start(page, names=NAMES)
    tap_hand(page, "a", 9, bid=8)
    wait_until_sent(page)
    expect(page.locator(".shield")).to_have_count(0)
    board = page.locator("#board").bounding_box()
    stop_the_clock(page)
    page.get_by_role("button", name="Undo").press("Enter")
    notice = page.get_by_text("Hand 1 undone")
    box = notice.bounding_box()
    assert box["y"] + box["height"] <= board["y"]
    tap_opening(page, "b", 7)
    expect(notice).to_have_count(0)


def test_a_final_score_from_one_phone_is_corrected_on_another(device):
    one = device()
    another = joined(device, shared_link(one, start(one), "Keep score too"))
    one.locator(".menu summary").click()
    one.get_by_role("link", name="Enter the final score").click()
    one.get_by_label("Us", exact=True).fill("41")
    one.get_by_label("Them", exact=True).fill("12")
    one.get_by_role("button", name="Send the score").click()
    another.get_by_role("link", name="Correct the score").click()
    another.get_by_label("Them", exact=True).fill("21")
    another.get_by_role("button", name="Send the score").click()
    expect_totals(one, 41, 21)


def test_an_update_leaves_a_half_entered_hand_and_the_same_hand_makes_one(device, server):
    one = device()
    match_id = start(one)
    another = joined(device, shared_link(one, match_id, "Keep score too"))
    tap_opening(another, "a", 8)
    tap_hand(one, "a", 9, bid=8)
    expect_totals(another, 9, 0)
    tap_tricks(another, 9)
    wait_until_sent(another)
    assert len(hands_of(server, match_id)) == 1


def test_an_auction_and_its_trump(device, server):
    page = device()
    match_id = start(page, names=NAMES)
    page.locator("#more summary").click()
    page.get_by_role("link", name="Auction, call by call").click()
    for count, call in enumerate(["8", "Pass", "Pass", "Pass"]):
        expect(page.locator(".said .call")).to_have_count(count)
        page.locator(".calls").get_by_role("link", name=call, exact=True).click()
    expect(page.locator(".tricks:visible")).to_be_visible()
    page.locator("#more summary").click()
    page.get_by_label("Hearts").check()
    tap_tricks(page, 8)
    wait_until_sent(page)
    (hand,) = hands_of(server, match_id)
    assert (hand["bid"], hand["trump"], len(hand["auction"])) == (8, "hearts", 4)


def test_a_win_reaches_the_nights_table_and_the_rematch_carries_everyone(device):
    scorer = device()
    match_id = start(scorer, names=NAMES, target=16)
    watcher = joined(device, f"/m/{match_id}/")
    group = joined(device, shared_link(scorer, match_id, "Follow the night"))
    tap_hand(scorer, "b", 13, bid=7)
    expect(watcher.locator(".headline")).to_have_text("Lina & Dana win!")
    expect(group.locator("tr.leading th")).to_have_text(["Lina", "Dana"])
    scorer.get_by_role("button", name="Swap partners").click()
    for page in (scorer, watcher):
        expect(page.locator(".column h2")).to_have_text(["Rami & Lina", "Dana & Omar"])
    expect(watcher.locator("#pad")).to_have_count(0)


def test_a_watcher_catches_up_after_a_restart(device, tmp_path):
    with Server(tmp_path) as own:
        match = own.api("POST", "matches/", {"game": "tarneeb"}).json()
        page = joined(device, f"/m/{match['id']}/", on=own)
        own.stop()
        expect(page.locator("#connection")).to_have_text(re.compile("Connecting|Offline"))
        own.start()
        hand = {"side": "a", "bid": 7, "tricks": 8}
        own.api("POST", f"matches/{match['id']}/hands/", hand, match["key"])
        expect_totals(page, 8, 0)


def test_scoring_without_javascript(device):
    page = device(java_script_enabled=False)
    page.goto("/")
    page.get_by_role("button", name="Tarneeb Start scoring").click()
    tap_hand(page, "a", 6, bid=8)
    expect_totals(page, -8, 7)
    page.get_by_role("button", name="Undo").click()
    expect_totals(page, 0, 0)


def test_where_all_four_are_named_two_taps_also_record_the_bidder(device, server):
    phone = device()
    match_id = start(phone, names=("Rami", "Lina", "Omar", "Dana"))
    phone.get_by_role("button", name="Dana: bid 9").tap()
    phone.locator("[name=tricks][value='10']:visible").tap()
    wait_until_sent(phone)
    (hand,) = server.api("GET", f"matches/{match_id}/").json()["hands"]
    assert (hand["side"], hand["bidder"], hand["bid"], hand["tricks"]) == ("b", 3, 9, 10)
