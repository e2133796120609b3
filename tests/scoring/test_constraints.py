"""The database refuses what the services would, should anything ever go round them."""

import pytest
from django.db import IntegrityError

from scoring.models import Bid, Hand, Match


@pytest.fixture
def match(table):
    table.hand("a", 8, 9)
    return Match.objects.get()


@pytest.mark.parametrize(
    "fault",
    [
        {"number": 1},
        {"number": 0},
        {"bid": 6},
        {"tricks": 14},
        {"tricks": None},
        {"side": "c"},
        {"dealer": 4},
        {"bidder": 1},
        {"trump": "stars"},
        {"redeal": True},
    ],
    ids=str,
)
def test_an_impossible_hand(match, fault):
    with pytest.raises(IntegrityError):
        Hand.objects.create(
            match=match, **{"number": 2, "side": "a", "bid": 8, "tricks": 9} | fault
        )


def test_an_impossible_call(match):
    with pytest.raises(IntegrityError):
        Bid.objects.create(hand=match.hands.get(), order=1, seat=0, amount=14)


def test_one_player_in_two_seats(match):
    with pytest.raises(IntegrityError):
        Match.objects.update(seat1=match.seat0)


def test_a_winner_before_the_end(match):
    with pytest.raises(IntegrityError):
        Match.objects.update(winner="a")
