"""The database refuses a row that no game could have. A game's own limits are for its rules."""

import pytest
from django.db import IntegrityError

from scoring.models import Bid, Hand, Match

NO_SIDE = {"side": "", "bid": None, "tricks": None}
FOUR_BIDS = {f"bid{seat}": 3 for seat in range(4)}
ALL_MADE = {f"made{seat}": True for seat in range(4)}


@pytest.fixture
def match(table):
    table.hand("a", 8, 9)
    return Match.objects.get()


@pytest.mark.parametrize(
    "fault",
    [
        {"number": 1},
        {"number": 0},
        {"bid": -1},
        {"tricks": -1},
        {"tricks": None},
        {"side": "c"},
        {"dealer": 4},
        {"bidder": 1},
        {"trump": "stars"},
        {"redeal": True},
        {"thrown_in": True},
        {"adjust0": 1, "adjust1": 1},
        {"note": "Only for an adjustment"},
        {"bid": None, "doubled": True},
        NO_SIDE,
        NO_SIDE | FOUR_BIDS,
        NO_SIDE | FOUR_BIDS | ALL_MADE | {"bid3": None},
        NO_SIDE | FOUR_BIDS | ALL_MADE | {"thrown_in": True},
        NO_SIDE | {"thrown_in": True, "bid0": 3},
        NO_SIDE | {"adjust0": 1},
        NO_SIDE | {"adjust0": 1, "adjust1": 1, "adjust2": 1},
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
        Bid.objects.create(hand=match.hands.get(), order=1, seat=4, amount=7)


@pytest.mark.parametrize(
    "fault",
    [{"bid": 6}, {"tricks": 14}, {"bid": None, "auction": [{"seat": 1, "bid": 14}]}],
    ids=str,
)
def test_a_games_limits_are_held_by_its_rules_and_not_by_the_database(match, table, fault):
    assert table.post("hands/", {"side": "a", "bid": 8, "tricks": 9} | fault).status_code == 400
    row = Hand.objects.create(match=match, number=2, side="a", bid=6, tricks=14)
    Bid.objects.create(hand=row, order=1, seat=0, amount=14)


def test_one_player_in_two_seats(match):
    with pytest.raises(IntegrityError):
        Match.objects.update(seat1=match.seat0)


def test_a_winner_before_the_end(match):
    with pytest.raises(IntegrityError):
        Match.objects.update(winner="a")
