"""The buttons that enter a hand. Each game's pad.py builds on one of these."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.http import QueryDict

from core.text.names import whole_number
from scoring.forms.hands import as_posted, trump_choices
from scoring.presenters.board import Board
from scoring.rules import SEATS, HandFacts, Score, Side, other, part_of, side_of


class Pad:
    """Where there is no script, the query holds the hand in the making, as `pick`."""

    def __init__(self, board: Board, query: QueryDict) -> None:
        self.board, self.query = board, query
        self.template = f"{board.match.game}/pad.html"
        self.trumps = trump_choices(board.rules)
        self.seats = [(seat, side_of(seat), board.seats[seat]) for seat in SEATS]
        self.next_number = len(board.sheet.hands) + 1
        self.last_hand = as_posted(board.sheet.hands[-1]) if board.sheet.hands else {}

    @property
    def dealer(self) -> int:
        """Of the hand in the making."""
        named = whole_number(self.query.get("dealer", ""))
        return named if named is not None and named in SEATS else self.board.replay.position.dealer


def pad_for(board: Board, query: QueryDict) -> Pad:
    pad: Pad = part_of(board.match.game, "pad", "PAD")(board, query)
    return pad


@dataclass(frozen=True)
class Key:
    """A second tap, with what it would score."""

    tricks: int
    outcome: str
    style: str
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
    keys: Iterable[Key]
    """Worked out as they are read, once: the template keeps what it draws from them."""

    @property
    def name(self) -> str:
        return f"{self.side}{self.bid or ''}"


class TwoTapPad(Pad):
    """A side, with its bid if the game has one, and then its tricks."""

    def possible_hands(self) -> Iterable[HandFacts]:
        raise NotImplementedError

    @cached_property
    def openings(self) -> list[Opening]:
        hands = groupby(self.possible_hands(), lambda hand: (hand.side, hand.bid))
        return [
            Opening(side, self.board.sides[side], bid, map(self._key, list(group)))
            for (side, bid), group in hands
            if side
        ]

    @cached_property
    def pick(self) -> str:
        """The opening whose tricks are showing. After a dash, a game may add what it likes."""
        asked = self.query.get("pick", "").partition("-")[0]
        return next((opening.name for opening in self.openings if opening.name == asked), "")

    @property
    def begun(self) -> bool:
        return bool(self.pick)

    def _key(self, hand: HandFacts) -> Key:
        rules = self.board.rules
        side, tricks = hand.played(rules.tricks_in_a_hand)
        step = rules.play(rules.start(0), hand)
        ours, theirs = step.points.of(side), step.points.of(other(side))
        style = "down" if ours < 0 else "feat" if step.outcome in rules.celebrated else ""
        left = rules.tricks_in_a_hand - tricks
        return Key(tricks, step.outcome, style, step.points, ours, theirs, left)
