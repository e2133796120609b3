"""An organiser sends each team its card."""

import html
import re
from urllib.parse import unquote

import pytest

from core.sharing.links import whatsapp_url
from tests.tournaments.events import DESK, make_night
from tournaments import services


def test_each_message_has_one_teams_key_and_says_that_it_is_private(api, client, club, member):
    night, organiser = make_night(club, "swiss", 2), member(club, "organiser")
    services.edit_entry(entry=night.entry(1), contact="+961 3 123 456", by=DESK)
    keys = [night.entry(seed).key for seed in (1, 2)]
    cards = api.using(organiser.token).get(f"tournaments/{night.id}/cards/").json()["results"]
    assert [[key in card["text"] for key in keys] for card in cards] == [[1, 0], [0, 1]]
    assert "This link is private" in cards[0]["text"]

    client.force_login(organiser)
    page = client.get(f"/t/{night.id}/desk/entries/cards/").text
    links = re.findall(r'href="https://wa.me/(\d*)\?text=([^"]+)', html.unescape(page))
    assert [(number, unquote(text).split("/")[-2]) for number, text in links] == [
        ("9613123456", keys[0]),
        ("", keys[1]),
    ]


@pytest.mark.parametrize(
    ("contact", "number"),
    [
        ("Rami, +962 (7) 9012-3456", "962790123456"),
        ("00961 3 123456 · 00961 70 111222", "9613123456"),
        ("+٩٦١٣١٢٣٤٥٦", "9613123456"),
        ("03 123 456", ""),
        ("03 001 234 5678", ""),
        ("+961 3 123456 70 111222", ""),
        ("rami@example.org", ""),
    ],
)
def test_only_a_whole_international_number_picks_the_chat(contact, number):
    assert whatsapp_url("a&b", contact) == f"https://wa.me/{number}?text=a%26b"
