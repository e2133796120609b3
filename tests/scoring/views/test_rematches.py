"""The next match, asked for from two phones."""

import pytest
from django.test import Client

from scoring.models import Match


@pytest.fixture
def other(table):
    phone = Client()
    phone.get(table.created["score_url"])
    table.win()
    return phone


def next_match(table):
    return Match.objects.get(public_id=table.now["rematch"])


@pytest.mark.parametrize(
    ("action", "names", "seats"),
    [
        ("swap/", {}, ["Rami", "Dana", "Lina", "Omar"]),
        ("losers-out/", {"first": "Hadi", "second": "Nour"}, ["Rami", "Hadi", "Omar", "Nour"]),
    ],
)
def test_other_seats_asked_for_after_a_rematch_began_are_a_question(
    scorer, other, table, action, names, seats
):
    other.post(table.page + "rematch/")
    question = scorer.post(table.page + action, names)
    assert question.status_code == 409
    assert "Change its seats" in question.text
    assert next_match(table).player_names() == ["Rami", "Lina", "Omar", "Dana"]

    assert scorer.post(table.page + action, names | {"reseat": 1}).url == table.page + "next/"
    assert (next_match(table).player_names(), Match.objects.count()) == (seats, 2)


def test_the_same_seats_asked_for_twice_are_no_question(scorer, other, table):
    other.post(table.page + "swap/")
    assert scorer.post(table.page + "swap/").url == table.page + "next/"


def test_a_rematch_with_a_score_keeps_its_seats(scorer, other, table):
    pad = other.post(table.page + "rematch/", follow=True).redirect_chain[-1][0]
    other.post(pad.replace("score/", "hands/"), {"side": "a", "bid": 7, "tricks": 7})
    assert "Change its seats" not in scorer.post(table.page + "swap/").text
    assert (
        "has a score already" in scorer.post(table.page + "swap/", {"reseat": 1}, follow=True).text
    )
    assert next_match(table).player_names() == ["Rami", "Lina", "Omar", "Dana"]


def test_a_program_can_reseat_the_rematch(table):
    table.win()
    table.post("rematch/", {})
    answer = table.post("rematch/", {"kind": "swap_partners", "reseat": True})
    assert (answer.status_code, answer.json()["players"]) == (200, ["Rami", "Dana", "Lina", "Omar"])


def test_a_deleted_match_in_the_middle_of_an_evening_is_passed_over(scorer, table, api):
    table.win()
    second = table.post("rematch/", {}).json()
    at_second = api.using(second["key"])
    at_second.post(f"matches/{second['id']}/end/")
    third = at_second.post(f"matches/{second['id']}/rematch/", {}).json()
    at_second.delete(f"matches/{second['id']}/")
    assert scorer.get(table.page + "next/").url == f"/m/{third['id']}/score/"
