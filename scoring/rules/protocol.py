"""What a game has to say for itself. Nothing outside a game's module branches on the game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from scoring.rules.auction import Auction
from scoring.rules.hands import HandFacts, Score, Side
from scoring.rules.house_rules import HouseRule, Preset

REDEAL = "redeal"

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


@dataclass(frozen=True, slots=True)
class Step:
    """What one hand did."""

    outcome: str
    points: Score
    after: Position
    winner: Side | None = None


class Rules(Protocol):
    """A game under one set of house rules: a frozen dataclass whose fields are those rules."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    game: ClassVar[str]
    label: ClassVar[str]
    house_rules: ClassVar[tuple[HouseRule, ...]]
    presets: ClassVar[Mapping[str, Preset]]
    outcomes: ClassVar[Mapping[str, str]]
    totals_decide: ClassVar[bool]
    """Whether the higher total always wins, which makes the difference a margin."""

    opener: ClassVar[str]
    """What the seat after the dealer does first, as a sentence with `%(name)s`."""
    celebrated: ClassVar[tuple[str, ...]]
    tricks_in_a_hand: ClassVar[int]
    examples: ClassVar[tuple[Example, ...]]

    @property
    def max_hands(self) -> int | None: ...

    @property
    def target(self) -> int | None:
        """The total that wins, in a game that is a race."""

    @property
    def direction(self) -> str: ...

    @property
    def no_trump(self) -> bool: ...

    def auction(self, dealer: int) -> Auction | None:
        """The bidding before anyone has spoken, in a game that has it."""

    def check(self, hand: HandFacts, dealer: int) -> HandFacts:
        """The hand as it should be stored, or a refusal that says what is wrong with it."""

    def play(self, position: Position, hand: HandFacts) -> Step: ...

    def leader(self, position: Position) -> Side | None:
        """Who wins if the match is ended here."""

    def tricks_taken(self, hand: HandFacts) -> Score: ...

    def possible_hands(self) -> Iterator[HandFacts]:
        """Every result that the buttons of the entry pad can enter."""
