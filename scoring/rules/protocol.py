"""What shared code may ask of a game. It never asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.rules.adjustments import check_adjustment
from scoring.rules.hands import SEATS, SIDES, HandFacts, Score, Side
from scoring.rules.house_rules import HouseRule, Preset

REDEAL = "redeal"
ADJUSTED = "adjusted"

Example = tuple[str, tuple[HandFacts, ...]]
"""A title and some hands, which the rules page replays to fill its table."""


@dataclass(frozen=True, slots=True)
class Run:
    """A side that wins the match by taking the next hand with more than `tricks`."""

    side: Side
    tricks: int


@dataclass(frozen=True, slots=True)
class Position:
    """All that a game needs to remember between hands."""

    dealer: int
    totals: Score = field(default_factory=Score)
    tricks: Score = field(default_factory=Score)
    run: Run | None = None
    seat_totals: tuple[int, ...] = ()
    """Empty unless each player scores alone. `totals` are then their sums."""


@dataclass(frozen=True, slots=True)
class Step:
    """What one hand did."""

    outcome: str
    points: Score
    after: Position
    winner: Side | None = None
    seat_points: tuple[int, ...] = ()


@dataclass(frozen=True)
class Rules(ABC):
    """A game under one set of house rules: a frozen dataclass whose fields are those rules."""

    game: ClassVar[str]
    label: ClassVar[str]
    also_called: ClassVar[tuple[str, ...]] = ()
    """Other names by which an imported file may know it."""
    suit: ClassVar[str]
    """The sign on its card on the home page."""
    house_rules: ClassVar[tuple[HouseRule, ...]]
    presets: ClassVar[Mapping[str, Preset]]

    facts: ClassVar[frozenset[str]]
    """The fields of `HandFacts` that its hands may have, besides `dealer` and `redeal`."""
    other_facts: ClassVar[str]
    """The refusal of any other, which may name it as `%(fact)s`."""
    tricks_in_a_hand: ClassVar[int]
    outcomes: ClassVar[Mapping[str, str]]
    celebrated: ClassVar[tuple[str, ...]] = ()
    examples: ClassVar[tuple[Example, ...]] = ()

    by_seat: ClassVar[bool] = False
    """Whether each player has a total, and not only each side."""
    scores_points: ClassVar[bool] = True
    """False where a total counts hands won, so that it is never negative or adjusted."""
    totals_decide: ClassVar[bool] = True
    """Whether the side with the higher total always wins, which makes the difference a margin."""
    needs_winner: ClassVar[bool] = False
    """Whether a result given without hands has to name its winner."""

    @property
    def max_hands(self) -> int | None:
        return None

    @property
    def target(self) -> int | None:
        """The total that wins, in a game that is a race."""
        return None

    @property
    def direction(self) -> str:
        return "clockwise"

    @property
    def no_trump(self) -> bool:
        return False

    @property
    def columns(self) -> tuple[int, ...]:
        """The sides or seats that have a total, in the sheet's order: partners side by side."""
        return SEATS[0::2] + SEATS[1::2] if self.by_seat else tuple(range(len(SIDES)))

    # Entering a hand

    def admit(
        self, hand: HandFacts, position: Position, replacing: HandFacts | None = None
    ) -> HandFacts:
        """The hand as it should be stored, or a refusal that says what is wrong with it."""
        hand.check_details(no_trump=self.no_trump)
        if hand.adjust and not self.scores_points:
            raise Invalid(_("This game's totals are hands won, so it has no adjustments."))
        if hand.adjust:
            return check_adjustment(hand, len(self.columns))
        if hand.note:
            raise Invalid(_("Only an adjustment takes a note."))
        self._check_facts(hand)
        hand = self.check(hand, position.dealer if hand.dealer is None else hand.dealer)
        self.check_against(position, hand, replacing)
        return hand

    @abstractmethod
    def check(self, hand: HandFacts, dealer: int) -> HandFacts:
        """The game's part of `admit`: whether the hand is possible in itself."""

    def check_against(
        self, position: Position, hand: HandFacts, replacing: HandFacts | None
    ) -> None:
        """Refuse a hand that the totals so far rule out. A replay never asks this again."""
        return

    def check_in_play(self, hand: HandFacts, position: Position) -> HandFacts:
        """The bid of a hand still being played, as it should be stored."""
        raise Invalid(_("This game has no bidding."))

    def same_result(self, one: HandFacts, another: HandFacts) -> bool:
        """Whether two phones have entered the same played hand, apart from its details."""
        result = ("side", "bid", "tricks", "doubled", "bids", "made")
        return all(getattr(one, fact) == getattr(another, fact) for fact in result)

    def _check_facts(self, hand: HandFacts) -> None:
        for fact in hand.given:
            if fact not in self.facts and fact not in ("dealer", "redeal"):
                raise Invalid(self.other_facts, fact=fact)

    # Replaying it

    def start(self, dealer: int) -> Position:
        return Position(dealer, seat_totals=(0,) * len(SEATS) if self.by_seat else ())

    def step(self, position: Position, hand: HandFacts) -> Step:
        if hand.adjust:
            return self.scoring(position, ADJUSTED, hand.adjust)
        return self.play(position, hand)

    @abstractmethod
    def play(self, position: Position, hand: HandFacts) -> Step:
        """What a hand or a redeal does."""

    def scoring(
        self,
        position: Position,
        outcome: str,
        points: Sequence[int] = (),
        dealer: int | None = None,
    ) -> Step:
        """The step that adds these points, by side or by seat, and passes the deal to `dealer`."""
        sums = Score.summing(points)
        seat_points = tuple(points or [0] * len(SEATS)) if self.by_seat else ()
        seat_totals = position.seat_totals
        if seat_points:
            seat_totals = tuple(map(sum, zip(position.seat_totals, seat_points, strict=True)))
        dealer, totals = position.dealer if dealer is None else dealer, position.totals.plus(sums)
        after = Position(dealer, totals, position.tricks, position.run, seat_totals)
        return Step(outcome, sums, after, self.winner(after), seat_points)

    def winner(self, position: Position) -> Side | None:
        """The side that these totals make the winner."""
        return None

    def could_end(self, totals: Score) -> bool:
        """Whether a match that was played out could have these final totals."""
        return self.target is None or self.max_hands is not None or max(totals) >= self.target

    def leader(self, position: Position) -> Side | None:
        """Who wins if the match is ended here."""
        return position.totals.leader
