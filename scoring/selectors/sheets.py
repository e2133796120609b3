"""A match loaded with its hands and replayed: what every page and answer is made from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from django.db.models import QuerySet

from core.db.prepared import Prepared
from scoring.models import Bid, Hand, Match, as_side
from scoring.rules import Call, HandFacts, Replay, Rules, replay

T = TypeVar("T")


@dataclass(frozen=True)
class Sheet:
    match: Match
    rules: Rules
    hands: tuple[HandFacts, ...]
    replay: Replay

    @classmethod
    def of(cls, match: Match, hands: Sequence[HandFacts]) -> Self:
        rules = match.game_rules
        return cls(match, rules, tuple(hands), replay(rules, hands, match.terms))


def seated_match(pk: int) -> Match | None:
    """With its players and its club, as each hand's viewers are shown it."""
    return _seated.first(pk)


@Prepared
def _seated(pk: int) -> QuerySet[Match]:
    return Match.objects.with_players().select_related("club").filter(pk=pk)


def load_sheet(match: Match) -> Sheet:
    hands = _hands(match.pk)
    auctions: dict[int, list[Call]] = defaultdict(list)
    if any(hand.bidder is not None or hand.all_passed for hand in hands):
        for call in _calls(match.pk):
            auctions[call.hand_id].append(Call(call.seat, call.amount))
    return Sheet.of(match, [facts_of(hand, auctions[hand.pk]) for hand in hands])


@Prepared
def _hands(match_pk: int) -> QuerySet[Hand]:
    return Hand.objects.filter(match=match_pk).order_by("number").defer("entered_at", "phone")


@Prepared
def _calls(match_pk: int) -> QuerySet[Bid]:
    return Bid.objects.filter(hand__match=match_pk).order_by("order")


def facts_of(hand: Hand, auction: Sequence[Call] = ()) -> HandFacts:
    return HandFacts(
        side=as_side(hand.side),
        bid=hand.bid,
        tricks=hand.tricks,
        trump=hand.trump or None,
        bidder=hand.bidder,
        dealer=hand.dealer,
        auction=tuple(auction),
        redeal=hand.redeal,
        all_passed=hand.all_passed,
        doubled=hand.doubled,
        bids=_filled(hand.bid0, hand.bid1, hand.bid2, hand.bid3),
        made=_filled(hand.made0, hand.made1, hand.made2, hand.made3),
        thrown_in=hand.thrown_in,
        adjust=_filled(hand.adjust0, hand.adjust1, hand.adjust2, hand.adjust3),
        note=hand.note,
    )


def _filled(*columns: T | None) -> tuple[T, ...]:
    """They fill from the first seat."""
    return () if columns[0] is None else tuple(value for value in columns if value is not None)
