"""The buttons that enter a hand in two taps: an opening, then the tricks."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.http import QueryDict

from core.text.names import whole_number
from scoring.forms.hands import PASS, auction_of, trump_choices
from scoring.presenters.board import Board
from scoring.rules import SEATS, HandFacts, Score, Side, other, side_of
from scoring.rules.auction import Auction
from scoring.rules.protocol import Position


@dataclass(frozen=True)
class Key:
    """A second tap, with what it would score."""

    tricks: int | None
    outcome: str
    points: Score
    ours: int
    theirs: int
    tricks_left: int


@dataclass(frozen=True)
class Opening:
    """A first tap."""

    side: Side
    side_name: str
    bid: int | None
    keys: list[Key]

    @property
    def name(self) -> str:
        return f"{self.side}{self.bid or ''}"


class Pad:
    """The query holds a hand in the making where there is no script: `pick`, or `calls`."""

    def __init__(self, board: Board, query: QueryDict) -> None:
        self.board, self.query = board, query
        self.template = f"scoring/entry/{board.match.game}.html"
        self.trumps = trump_choices(board.rules)
        self.seats = [(seat, side_of(seat), board.seats[seat]) for seat in SEATS]
        self.next_number = len(board.sheet.hands) + 1
        self.last_hand = board.sheet.hands[-1] if board.sheet.hands else None

    @cached_property
    def openings(self) -> list[Opening]:
        hands = groupby(self.board.rules.possible_hands(), lambda hand: (hand.side, hand.bid))
        return [
            Opening(side, self.board.sides[side], bid, [self._key(side, hand) for hand in group])
            for (side, bid), group in hands
            if side
        ]

    @cached_property
    def auction(self) -> Auction | None:
        dealer = whole_number(self.query.get("dealer", ""))
        dealer = dealer if dealer in SEATS else self.board.replay.next_dealer
        if "calls" not in self.query or dealer is None:
            return None
        return auction_of(self.board.rules, dealer, str(self.query["calls"]))

    @property
    def calls(self) -> str:
        return (
            "".join(f"{call.bid or PASS}." for call in self.auction.calls) if self.auction else ""
        )

    @property
    def calls_but_last(self) -> str:
        return self.calls.removesuffix(".").rpartition(".")[0]

    @property
    def speaker(self) -> str | None:
        turn = self.auction.turn if self.auction else None
        return None if turn is None else self.board.seats[turn]

    @property
    def said(self) -> list[tuple[str, int | None]]:
        calls = self.auction.calls if self.auction else ()
        return [(self.board.seats[call.seat], call.bid) for call in calls]

    @cached_property
    def pick(self) -> str:
        """The opening whose tricks are showing."""
        if self.auction:
            contract = None if self.speaker else self.auction.contract()
            return f"{side_of(contract.seat)}{contract.bid}" if contract else ""
        asked = self.query.get("pick")
        return next((opening.name for opening in self.openings if opening.name == asked), "")

    def _key(self, side: Side, hand: HandFacts) -> Key:
        rules = self.board.rules
        step = rules.play(Position(dealer=0), hand)
        ours, theirs = step.points.of(side), step.points.of(other(side))
        left = rules.tricks_taken(hand).of(other(side))
        return Key(hand.tricks, step.outcome, step.points, ours, theirs, left)
