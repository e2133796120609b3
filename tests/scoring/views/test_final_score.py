"""Entering and correcting a final score without hands."""

import re

import pytest

from scoring.models import Match
from tests.markup import flat
from tests.rankings.history import HEADER, bring_in


def send(browser, page, **fields):
    """The form as it opens, with these fields typed over it."""
    shown = re.findall(r'name="(a|b|revision)" value="(-?\d+)"', browser.get(page + "result/").text)
    return browser.post(page + "result/", dict(shown) | fields)


def offers_correction(browser, page):
    return 'data-while="reported">Correct' in flat(browser.get(page + "score/").text)


@pytest.fixture
def imported(client, club, member):
    def bring(a, b):
        bring_in(club, f"{HEADER}\n2024-03-01,Rami,Omar,Lina,Dana,{a},{b}")
        client.force_login(member(club, "scorer"))
        return Match.objects.get().get_absolute_url()

    return bring


def test_a_final_score_is_entered_and_then_corrected(scorer, table):
    assert f'href="{table.page}result/">Enter the final' in scorer.get(table.page + "score/").text
    assert not offers_correction(scorer, table.page)
    assert send(scorer, table.page, a="٤١", b="-8").url == table.page + "score/"
    assert offers_correction(scorer, table.page)
    send(scorer, table.page, b=45)
    assert (table.now["totals"], table.now["winner"]) == ({"a": 41, "b": 45}, "b")


def test_a_score_typed_while_another_phone_added_a_hand_is_shown_again(scorer, table):
    table.hand("a", 8, 9)
    page = scorer.post(table.page + "result/", {"a": 41, "b": 20, "revision": 1})
    assert "Someone else has changed this match" in page.text
    assert 'name="a" value="41"' in page.text
    assert 'name="revision" value="2"' in page.text
    assert table.now["totals"] == {"a": 9, "b": 0}


def test_arbaa_turub_asks_who_won(client, new_table):
    table = new_table(game="arbaa_turub")
    client.get(table.created["score_url"])
    assert send(client, table.page, a=3, b=2).status_code == 400
    send(client, table.page, a=3, b=2, winner="b")
    assert table.now["winner"] == "b"


def test_a_correction_keeps_a_winner_that_level_totals_do_not_show(scorer, table):
    table.post("result/", {"totals": {"a": 40, "b": 40}, "winner": "b"})
    assert re.search(r'value="b"[^>]* checked', scorer.get(table.page + "result/").text)
    send(scorer, table.page, a=41, b=41, winner="b")
    assert (table.now["totals"], table.now["winner"]) == ({"a": 41, "b": 41}, "b")


def test_a_doubled_key_is_caught(scorer, table):
    assert "441 is out of reach in a match to 41" in send(scorer, table.page, a=441, b=20).text


def test_totals_that_the_hands_took_out_of_reach_can_be_given(scorer, table):
    for _ in range(12):
        table.hand("a", 13, 12)
    assert send(scorer, table.page, a=-190, b=41).status_code == 302


@pytest.mark.parametrize("stored", [(152, 90), (120, 90)])
def test_an_imported_result_is_corrected_whatever_it_was_played_to(client, imported, stored):
    page = imported(*stored)
    assert offers_correction(client, page)
    send(client, page, a=162)
    assert Match.objects.get().totals == (162, 90)


def test_an_imported_result_can_be_put_back_after_reopening(client, imported):
    page = imported(152, 90)
    client.post(page + "reopen/")
    send(client, page, a=152, b=90)
    assert Match.objects.get().result.totals == (152, 90)
