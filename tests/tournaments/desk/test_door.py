"""The description, the fee and contacts, on the pages."""

from decimal import Decimal

import pytest
from django.test import Client

from tests.pages import OpenPage
from tests.tournaments.cards.phones import Phone
from tests.tournaments.desk.organiser import words


def test_the_description_and_the_fee_are_public_and_stay_text(desk_for, client):
    desk = desk_for("swiss", 2, registration=True)
    typed = {"about": "<i>Prizes</i>\r\nhttps://example.org/map", "fee": "٧٫٥", "currency": "JD"}
    OpenPage(client, desk.url("desk-settings")).save(**typed)
    for name in ("tournament", "tournament-register"):
        page = Client().get(desk.url(name))
        assert "Fee: 7.50 JD a team <i>Prizes</i>" in words(page)
        assert 'href="https://example.org/map"' in page.text
    revision = desk.night.tournament.revision
    OpenPage(client, desk.url("desk-settings")).save()
    assert (desk.night.tournament.revision, desk.night.tournament.fee) == (revision, Decimal("7.5"))


@pytest.mark.parametrize(
    ("fee", "problem"), [("5,000", "comma"), ("-1", "from 0"), ("x", "number")]
)
def test_a_doubtful_fee_is_refused(desk_for, client, fee, problem):
    desk = desk_for("swiss", 2)
    assert problem in words(OpenPage(client, desk.url("desk-settings")).save(fee=fee))
    assert desk.night.tournament.fee is None


def test_the_desk_ticks_who_has_paid_and_shows_the_sum(desk_for):
    desk = desk_for("swiss", 3, fee=Decimal(10))
    for seed in (1, 2, 2):
        page = desk.press("desk-paid", desk.night.entry(seed).pk)
    assert "Collected: 20 (paid: 2). Owed: 10 (not paid: 1)." in words(page)
    assert "Collected: 10 " in words(desk.press("desk-unpaid", desk.night.entry(1).pk))
    assert "Collected: 10 " in words(desk.open("tournament-print-door"))


def test_a_contact_given_on_registering_reaches_only_organisers(desk_for):
    desk = desk_for("swiss", 1, registration=True)
    typed = {"first": "Rami", "second": "Omar", "contact": "=rami@example.org"}
    Client().post(desk.url("tournament-register"), typed)
    entry = desk.night.entry(2)
    assert "rami@example.org" in desk.open("desk-entry", entry.pk).text
    assert "rami@example.org" in desk.open("tournament-print-door").text
    assert "'=rami@example.org" in desk.open("tournament-export", "entries", "csv").text
    for url in (
        desk.url("tournament"),
        desk.url("tournament-print-door"),
        desk.url("tournament-export", "entries", "csv"),
    ):
        assert "rami@" not in Client().get(url).text


def test_a_card_says_what_is_left_to_pay(desk_for):
    desk = desk_for("swiss", 2, fee=Decimal(10), currency="JD")
    phone = Phone(desk.night.entry(1))
    assert "To pay to the organiser: 10 JD" in " ".join(phone.card.split())
    desk.press("desk-paid", desk.night.entry(1).pk)
    assert "Your fee is paid" in phone.card


def test_the_waiting_list_is_not_asked_to_pay(desk_for):
    desk = desk_for("swiss", 2, fee=Decimal(10), registration=True, capacity=2)
    typed = {"first": "Rami", "second": "Omar"}
    card = words(Client().post(desk.url("tournament-register"), typed, follow=True))
    assert "on the waiting list" in card
    assert "To pay" not in card
    assert "Owed: 20 " in words(desk.open("desk-entries"))
