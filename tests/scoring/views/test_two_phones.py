"""Two phones on one sheet: each hand counts once, and a correction finds its own hand."""

import pytest
from django.test import Client

from tests.pages import OpenPage

HAND = {"side": "a", "bid": 8, "tricks": 9}


@pytest.fixture
def other(table):
    phone = Client()
    phone.get(table.created["score_url"])
    return phone


def column(table, name="tricks"):
    return [hand[name] for hand in table.now["hands"]]


def correction(client, table, number):
    return OpenPage(client, f"{table.page}hands/{number}/", having="revision")


def test_an_equal_hand_from_another_phone_is_asked_about(scorer, other, table):
    other.post(table.page + "hands/", HAND | {"number": 1})
    question = scorer.post(table.page + "hands/", HAND | {"number": 2})
    assert (question.status_code, column(table)) == (409, [9])
    assert "The same hand, or a new one?" in question.text
    scorer.post(table.page + "hands/", HAND | {"number": 2, "choice": "new"})
    assert column(table) == [9, 9]


def test_it_is_the_two_taps_that_must_be_close(scorer, other, table):
    other.post(table.page + "hands/", HAND | {"number": 1, "waited": 60})
    assert scorer.post(table.page + "hands/", HAND | {"number": 2, "waited": 55}).status_code == 409
    assert scorer.post(table.page + "hands/", HAND | {"number": 2}).status_code == 302


def test_one_phone_or_a_program_may_enter_equal_hands_unasked(scorer, table):
    for number in (1, 2):
        scorer.post(table.page + "hands/", HAND | {"number": number})
    assert table.hand(**HAND).status_code == 201
    assert column(table) == [9, 9, 9]


@pytest.mark.parametrize("hands", [(7, 8, 9), (7, 8, 9, 10)])
def test_a_correction_follows_its_hand_when_an_earlier_one_is_removed(scorer, table, hands):
    for tricks in hands:
        table.hand("a", 7, tricks)
    page = correction(scorer, table, 3)
    table.api.delete(table.path + "hands/1/")
    assert page.save(tricks=12).status_code == 302
    assert column(table) == [8, 12, *hands[3:]]


def test_a_correction_of_a_removed_hand_changes_no_other(scorer, table):
    for tricks in (7, 8):
        table.hand("a", 7, tricks)
    page = correction(scorer, table, 1)
    table.api.delete(table.path + "hands/1/")
    assert "Someone else has removed that hand" in page.save(tricks=12).text
    assert column(table) == [8]


def test_a_program_corrects_the_hand_that_it_saw(table):
    for tricks in (7, 8, 9):
        seen = table.hand("a", 7, tricks).json()["revision"]
    table.api.delete(table.path + "hands/1/")
    body = {"side": "a", "bid": 7, "tricks": 12, "seen_at": seen}
    assert table.api.put(table.path + "hands/2/", body).status_code == 200
    assert table.api.put(table.path + "hands/2/", body | {"tricks": 11}).status_code == 409
    assert column(table) == [12, 9]


def test_an_undo_is_not_taken_as_done_because_another_hand_went(scorer, table):
    table.hand("b", 7, 7)
    table.hand(**HAND)
    table.api.delete(table.path + "hands/1/")
    assert scorer.post(table.page + "undo/", HAND | {"number": 2}).status_code == 409


@pytest.mark.parametrize("arrives", ["before", "after", "never"])
def test_a_hand_taken_back_is_gone_whenever_it_arrives(scorer, table, arrives):
    sent = HAND | {"number": 1, "client_id": "tap"}
    if arrives == "before":
        scorer.post(table.page + "hands/", sent)
    undo = scorer.post(table.page + "undo/", sent | {"client_id": "undo", "takes_back": "tap"})
    if arrives == "after":
        scorer.post(table.page + "hands/", sent)
    assert (undo.status_code, column(table)) == (302, [])


def test_taking_back_a_hand_that_never_arrived_spares_the_other_phones(scorer, table):
    table.hand(**HAND)
    undo = HAND | {"number": 1, "client_id": "undo", "takes_back": "tap"}
    assert (scorer.post(table.page + "undo/", undo).status_code, column(table)) == (302, [9])


@pytest.mark.parametrize("through", ["page", "api"])
def test_removing_a_hand_entered_by_mistake_puts_the_dealers_back_in_turn(scorer, table, through):
    table.hand(**HAND)
    table.hand("b", 7, 7, bidder=1)
    table.hand("b", 7, 7, bidder=3)
    table.hand("b", 7, 7, bidder=3, dealer=1)
    if through == "page":
        correction(scorer, table, 1).save(remove="")
    else:
        table.api.delete(table.path + "hands/1/?move_dealers=true")
    assert column(table, "dealer") == [0, 1, 1]


def test_a_hand_with_a_bidder_can_be_put_back_in_turn(scorer, table):
    table.hand(**HAND)
    table.hand("b", 7, 7, bidder=1)
    table.api.delete(table.path + "hands/1/")
    correction(scorer, table, 1).save(dealer="")
    assert column(table, "dealer") == [0]
