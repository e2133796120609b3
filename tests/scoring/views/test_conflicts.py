"""What a scorer is asked when the match has moved on under a hand or an undo."""

import re

import pytest

HAND = {"side": "a", "bid": 8, "tricks": 9, "number": 1}
ENDINGS = {
    "ended early": ("end/", {}),
    "A final score was entered": ("result/", {"totals": {"a": 41, "b": 20}}),
    "recorded as a walkover": ("result/", {"walkover": "b"}),
}


def choices(page):
    assert page.status_code == 409
    return set(re.findall(r'data-choice="(\w+)"', page.text))


@pytest.mark.parametrize("reason", ENDINGS)
def test_a_hand_for_a_closed_match_can_reopen_it(scorer, table, reason):
    table.post(*ENDINGS[reason])
    page = scorer.post(table.page + "hands/", HAND)
    assert reason in page.text
    assert choices(page) == {"reopen", "drop"}
    answer = HAND | {"choice": "reopen", "revision": 2, "client_id": "once"}
    for _ in range(2):
        assert scorer.post(table.page + "hands/", answer).status_code == 302
    assert (table.now["status"], table.now["totals"]) == ("playing", {"a": 9, "b": 0})


def test_a_hand_that_differs_in_a_closed_match_can_follow_theirs(scorer, table):
    table.hand("b", 7, 7)
    table.post("end/")
    assert choices(scorer.post(table.page + "hands/", HAND)) == {"drop", "mine", "reopen"}
    for _ in range(2):
        scorer.post(table.page + "hands/", HAND | {"choice": "reopen", "revision": 3})
    assert table.now["totals"] == {"a": 9, "b": 7}


@pytest.mark.parametrize(("seen", "status"), [({"revision": 1}, 409), ({}, 400)])
def test_only_the_ending_that_the_scorer_saw_is_taken_back(scorer, table, seen, status):
    table.post("end/")
    page = scorer.post(table.page + "hands/", HAND | {"choice": "reopen"} | seen)
    assert (page.status_code, table.now["status"]) == (status, "finished")


def test_a_match_won_by_its_hands_is_not_offered_for_reopening(scorer, table):
    table.win()
    page = scorer.post(table.page + "hands/", HAND | {"number": 3})
    assert "Undo or correct a hand" in page.text
    assert choices(page) == {"drop"}


def test_a_late_undo_shows_the_other_phones_hands_and_can_still_remove_its_own(scorer, table):
    table.hand("a", 8, 9)
    table.hand("b", 7, 10)
    page = scorer.post(table.page + "undo/", HAND)
    assert "bid 7, took 10" in page.text
    assert choices(page) == {"drop", "mine"}
    for _ in range(2):
        scorer.post(table.page + "undo/", HAND | {"choice": "mine", "revision": 3})
    assert table.now["totals"] == {"a": 0, "b": 10}


def test_an_undo_of_a_hand_that_is_long_gone_offers_no_removal(scorer, table):
    page = scorer.post(table.page + "undo/", HAND | {"number": 2})
    assert "This match has no hand 2." in page.text
    assert choices(page) == {"drop"}
