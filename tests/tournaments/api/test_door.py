"""An event's description and fee, and its entries' contacts and payments."""

import pytest

from clubs.models import Player
from clubs.services.players import anonymise_player
from tests.api import Api
from tests.tournaments.api.program import ok, refused
from tests.tournaments.events import DESK

PHONE = "+962 79 000 0000"


def register(event, *players, **body):
    return ok(Api().post(event.path + "register/", {"players": players, **body}), 201)


def edit(event, entry_id, **body):
    return event.desk.patch(f"{event.path}entries/{entry_id}/", body)


def test_the_description_keeps_its_lines_and_hides_a_hidden_name(cup):
    event = cup("swiss", 2)
    told = ok(event.patch(about="Prizes:\r\n\r\n  a trophy ", fee="7.5"))
    assert (told["about"], told["fee"]) == ("Prizes:\n\na trophy", 7.5)
    ok(event.patch(about="Ask North 1"))
    Player.objects.filter(name="North 1").update(hidden=True)
    assert "North 1" not in ok(Api().get(event.path))["about"]
    assert ok(event.patch(about=None, fee=None))["fee"] is None


@pytest.mark.parametrize(
    "body", [{"fee": -1}, {"fee": "NaN"}, {"fee": "0.0001"}, {"fee": 1e9}, {"about": "x" * 4001}]
)
def test_a_bad_fee_or_description_is_refused(cup, body):
    assert refused(cup("swiss", 2).patch(**body), 400)


def test_a_contact_and_a_payment_are_for_organisers_and_the_entrys_own_key(cup, club, member):
    event = cup("swiss", 1, registration=True, fee=10)
    entry = register(event, "Rami", "Omar", contact=PHONE, paid=True)
    assert (entry["contact"], entry["paid"]) == (PHONE, False)
    own, path = Api(entry["key"]), f"{event.path}entries/{entry['id']}/"
    assert own.patch(path, {"paid": True}).status_code == 403
    ok(edit(event, entry["id"], paid=True))
    assert event.history()[0] == "Fee paid: Rami & Omar"
    assert (ok(own.get(path))["paid"], ok(own.get(path))["contact"]) == (True, PHONE)
    for reader in (Api(), event.card(1), Api(member(club, "scorer").token)):
        assert not {"contact", "paid"} & ok(reader.get(path)).keys()
        assert PHONE not in reader.get(event.path + "entries/").text
    assert PHONE not in str(event.get("history/"))
    assert "Shorten" in refused(edit(event, entry["id"], contact="9" * 121, paid=False), 400)
    assert ok(own.get(path))["paid"]


def test_the_sum_counts_half_for_one_who_came_alone_and_keeps_it_through_the_draw(cup):
    event = cup("swiss", 2, registration=True, fee=15)
    rami, _omar = register(event, "Rami", contact="1"), register(event, "Omar", contact="2")
    for pk in (event.id(1), rami["id"]):
        ok(edit(event, pk, paid=True))
    assert event.get("entries/fees/") == {"paid": 2, "unpaid": 2, "collected": 22.5, "owed": 22.5}
    team = ok(event.post("entries/draw/"))["results"][-1]
    assert (team["paid"], sorted(team["contact"].split(" · "))) == (False, ["1", "2"])
    assert event.get("entries/fees/") == {"paid": 1, "unpaid": 2, "collected": 22.5, "owed": 22.5}
    ok(event.entry(1, "withdraw"))
    ok(event.entry(2, "withdraw"))
    assert event.get("entries/fees/") == {"paid": 1, "unpaid": 1, "collected": 22.5, "owed": 7.5}


@pytest.mark.parametrize("substituted", [False, True])
def test_anonymising_takes_the_contact_of_every_entry_that_the_player_was_in(
    cup, club, substituted
):
    event = cup("swiss", 2)
    for seed in (1, 2):
        ok(edit(event, event.id(seed), contact=PHONE))
    if substituted:
        ok(event.entry(1, "substitute", {"leaving": "South 1", "joining": "Dana"}))
    anonymise_player(club=club, player_id=Player.objects.get(name="South 1").pk, by=DESK)
    assert [entry["contact"] for entry in event.get("entries/")["results"]] == ["", PHONE]


def test_the_adviser_counts_series_and_says_when_nothing_fits(api):
    plan = ok(api.get("formats/suggestion/?size=6&hours=7&best_of=3"))
    assert (plan["total_rounds"], "minutes_over" in plan) == (3, False)
    assert ok(api.get("formats/suggestion/?size=16&hours=1"))["minutes_over"] == 120
