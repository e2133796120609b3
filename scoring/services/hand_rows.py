"""The rows of a locked match's hands, and what its history keeps of them."""

from itertools import zip_longest
from typing import Any

from django.db.models import F

from core.db.prepared import insert
from scoring.models import Bid, Hand, Match
from scoring.rules import SEATS, HandFacts

MAX_HANDS = 1000


def with_facts(row: Hand, hand: HandFacts) -> Hand:
    """Set the row's columns, without saving it. `facts_of` reads them back."""
    row.side, row.trump = hand.side or "", hand.trump or ""
    row.bid, row.tricks, row.bidder, row.dealer = hand.bid, hand.tricks, hand.bidder, hand.dealer
    row.redeal, row.all_passed = hand.redeal, hand.all_passed
    row.doubled, row.thrown_in, row.note = hand.doubled, hand.thrown_in, hand.note
    for column, by_seat in (("bid", hand.bids), ("made", hand.made), ("adjust", hand.adjust)):
        for seat, value in zip_longest(SEATS, by_seat):
            setattr(row, f"{column}{seat}", value)
    return row


def store_hand(row: Hand, hand: HandFacts) -> None:
    with_facts(row, hand)
    if row.pk:
        row.save()
    else:
        insert(row)
    if hand.auction:
        Bid.objects.bulk_create(
            Bid(hand=row, order=order, seat=call.seat, amount=call.bid)
            for order, call in enumerate(hand.auction, start=1)
        )


def renumber(match: Match, *, start: int, by: int) -> None:
    # Uniqueness is checked row by row, so the hands step aside before they take their new places.
    aside = MAX_HANDS + 1
    if match.hands.filter(number__gte=start).update(number=F("number") + aside):
        match.hands.filter(number__gt=aside).update(number=F("number") - aside + by)


def for_history(number: int, hand: HandFacts) -> dict[str, Any]:
    return {"number": number, **hand.as_json()}
