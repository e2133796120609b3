"""One phone comes back with hands waiting, and another has changed the match meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    expect_totals,
    tap_hand,
    tap_opening,
    tap_tricks,
    wait_until_live,
    wait_until_sent,
)

FIRST = {"side": "a", "bid": 8, "tricks": 9}
THEIRS = {"side": "b", "bid": 7, "tricks": 10}


@pytest.fixture
def match(server):
    return server.api("POST", "matches/", {"game": "tarneeb"}).json()


@pytest.fixture
def other_phone(server, match):
    def post(action, body=None):
        answer = server.api("POST", f"matches/{match['id']}/{action}", body or {}, match["key"])
        assert answer.is_success, answer.text

    return post


@pytest.fixture
def phone(device, match, other_phone):
    """It saw the first hand, then lost its signal."""
    other_phone("hands/", FIRST)
    page = device()
    page.goto(f"/m/{match['id']}/key/{match['key']}/")
    wait_until_live(page)
    page.context.set_offline(True)
    return page


def question_on_return(page):
    page.context.set_offline(False)
    expect(page.get_by_role("dialog")).to_be_visible()
    return page.get_by_role("dialog")


def expect_settled(page, *totals):
    wait_until_sent(page)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect_totals(page, *totals)


@pytest.mark.parametrize(
    ("ending", "reason"),
    [
        (["end/"], "This match was ended early"),
        (["result/", {"totals": {"a": 41, "b": 20}}], "A final score was entered"),
    ],
)
def test_waiting_hands_reopen_a_match_that_was_closed(phone, other_phone, ending, reason):
    tap_hand(phone, "b", 7, bid=7)
    tap_hand(phone, "a", 8, bid=7)
    other_phone(*ending)
    question = question_on_return(phone)
    expect(question).to_contain_text(reason)
    question.get_by_role("button", name="Reopen the match and add my hands").click()
    expect_settled(phone, 17, 7)


def test_a_question_lapses_when_the_other_phone_reopens_the_match(phone, other_phone):
    tap_hand(phone, "b", 7, bid=7)
    other_phone("end/")
    question_on_return(phone)
    other_phone("reopen/")
    expect_settled(phone, 9, 7)


def test_a_question_follows_the_match(phone, other_phone):
    tap_hand(phone, "b", 7, bid=7)
    other_phone("hands/", THEIRS)
    question = question_on_return(phone)
    other_phone("end/")
    question.get_by_role("button", name="Reopen the match and add my hands").click()
    expect_settled(phone, 9, 17)


@pytest.mark.parametrize(
    ("choice", "totals"), [("Keep the sheet as it is", (9, 10)), ("Remove hand 1 anyway", (0, 10))]
)
def test_a_late_undo_shows_the_other_phones_hand(phone, other_phone, choice, totals):
    phone.get_by_role("button", name="Undo").click()
    other_phone("hands/", THEIRS)
    question = question_on_return(phone)
    expect(question).to_contain_text("Hand 2 Them: bid 7, took 10", use_inner_text=True)
    assert phone.get_by_text("Hand 1 undone").count() == 0
    assert question.get_by_text("Try again").count() == 0
    question.get_by_text(choice).click()
    expect_settled(phone, *totals)


PENALTY = {"adjust": {"a": -5, "b": 0}, "note": "Revoke"}


def test_a_penalty_in_the_middle_of_a_hand_is_no_rival_to_it(phone, other_phone):
    phone.context.set_offline(False)
    tap_opening(phone, "b", 7)
    other_phone("hands/", PENALTY)
    expect_totals(phone, 4, 0)
    tap_tricks(phone, 8)
    expect_settled(phone, 4, 8)


def test_waiting_hands_follow_a_penalty_and_cannot_replace_it(phone, other_phone):
    tap_hand(phone, "b", 7, bid=7)
    tap_hand(phone, "b", 7, bid=7)
    other_phone("hands/", PENALTY)
    question = question_on_return(phone)
    expect(question).to_contain_text("Revoke")
    assert question.get_by_text("Use mine instead").count() == 0
    question.get_by_text("Add mine as the next hand").click()
    expect_settled(phone, 4, 14)


@pytest.mark.parametrize(("answer", "total"), [("count it once", 9), ("A new hand", 18)])
def test_an_equal_hand_a_moment_later_is_asked_about(phone, answer, total):
    phone.context.set_offline(False)
    tap_hand(phone, "a", 9, bid=8)
    phone.get_by_role("dialog").get_by_text(answer).click()
    expect_settled(phone, total, 0)


def test_a_hand_undone_offline_is_never_asked_about(phone, other_phone):
    tap_hand(phone, "b", 7, bid=7)
    phone.get_by_role("button", name="Undo").click()
    other_phone("hands/", THEIRS)
    phone.context.set_offline(False)
    expect_settled(phone, 9, 10)


def test_hands_for_a_deleted_match_can_be_discarded_from_any_page(phone, server, match):
    tap_hand(phone, "b", 7, bid=7)
    context = phone.context
    phone.close()
    server.api("DELETE", f"matches/{match['id']}/", None, match["host_key"])
    context.set_offline(False)
    home = context.new_page()
    home.goto("/")
    home.get_by_role("button", name="Discard them").click()
    assert home.evaluate("Object.keys(localStorage).filter((key) => key.includes('outbox'))") == []


def test_a_deleted_rematch_leads_back_to_its_table(phone, device, server, match, other_phone):
    phone.context.set_offline(False)
    other_phone("end/")
    phone.get_by_role("button", name="Rematch").click()
    expect_totals(phone, 0, 0)
    rematch, watcher = phone.url.split("/")[-3], device()
    watcher.goto(f"/m/{rematch}/")
    wait_until_live(watcher)
    server.api("DELETE", f"matches/{rematch}/", None, match["host_key"])
    expect(phone.get_by_role("button", name="Rematch")).to_be_visible()
    expect_totals(phone, 9, 0)
    watcher.get_by_role("link", name="Back to the table").click()
    expect_totals(watcher, 9, 0)
