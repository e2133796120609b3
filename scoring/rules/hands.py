"""Seats, sides, and the facts of one hand."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, Self

from core.errors import Invalid
from core.errors import gettext_noop as _

Side = Literal["a", "b"]
SIDES: tuple[Side, Side] = ("a", "b")
SEATS = (0, 1, 2, 3)

NO_TRUMP = "none"
SUITS = {
    "spades": _("♠ Spades"),
    "hearts": _("♥ Hearts"),
    "diamonds": _("♦ Diamonds"),
    "clubs": _("♣ Clubs"),
}
TRUMPS = {**SUITS, NO_TRUMP: _("No trump")}


def side_of(seat: int) -> Side:
    return SIDES[seat % 2]


def other(side: Side) -> Side:
    return "b" if side == "a" else "a"


def seat_after(seat: int, steps: int = 1) -> int:
    return (seat + steps) % len(SEATS)


def partner_of(seat: int) -> int:
    return seat_after(seat, 2)


class Score(NamedTuple):
    """One number for each side: points, totals or tricks."""

    a: int = 0
    b: int = 0

    @classmethod
    def seen_by(cls, side: Side, *, ours: int, theirs: int) -> Self:
        return cls(ours, theirs) if side == "a" else cls(theirs, ours)

    @classmethod
    def summing(cls, columns: Sequence[int]) -> Self:
        """From a number for each seat, or one for each side."""
        return cls(sum(columns[0::2]), sum(columns[1::2]))

    def of(self, side: Side) -> int:
        return self.a if side == "a" else self.b

    def plus(self, more: "Score") -> "Score":
        return Score(self.a + more.a, self.b + more.b)

    @property
    def leader(self) -> Side | None:
        if self.a == self.b:
            return None
        return "a" if self.a > self.b else "b"


@dataclass(frozen=True, slots=True)
class Call:
    """One call of an auction. No bid is a pass."""

    seat: int
    bid: int | None = None


@dataclass(frozen=True, slots=True)
class HandFacts:
    """What one line of the sheet records. A game uses the facts that its `Rules.facts` names.

    `dealer` is set only where it must not follow the rotation.
    """

    side: Side | None = None
    bid: int | None = None
    tricks: int | None = None
    trump: str | None = None
    bidder: int | None = None
    dealer: int | None = None
    auction: tuple[Call, ...] = ()
    redeal: bool = False
    all_passed: bool = False
    doubled: bool = False
    bids: tuple[int, ...] = ()
    """By seat, where each player bids alone."""
    made: tuple[bool, ...] = ()
    thrown_in: bool = False
    adjust: tuple[int, ...] = ()
    """What an adjustment adds to each total: one for each side, or for each seat."""
    note: str = ""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Build from data of the right shape, as a form, a serializer or the history holds it."""
        given = {name: data[name] for name in cls.__slots__ if data.get(name) not in (None, "")}
        given["auction"] = [Call(**call) for call in given.get("auction", ())]
        if isinstance(amounts := given.get("adjust"), Mapping):
            given["adjust"] = [amounts.get(side, 0) for side in SIDES]
        lists = ("auction", "bids", "made", "adjust")
        return cls(**given | {name: tuple(given.get(name, ())) for name in lists})

    def as_dict(self) -> dict[str, Any]:
        """Every fact, in the shape that the API gives it."""
        facts = {name: getattr(self, name) for name in self.__slots__}
        if len(self.adjust) == len(SIDES):
            facts["adjust"] = Score(*self.adjust)._asdict()
        return facts | {"auction": tuple(asdict(call) for call in self.auction)}

    def as_json(self) -> dict[str, Any]:
        """The facts that were entered, as they read when they come back from a JSON column."""
        facts = self.as_dict()
        return {
            name: list(facts[name]) if isinstance(facts[name], tuple) else facts[name]
            for name in self.given
        }

    @property
    def given(self) -> dict[str, Any]:
        """The facts that were entered. Seat 0 and no tricks are facts too."""
        facts = ((name, getattr(self, name)) for name in self.__slots__)
        return {name: fact for name, fact in facts if fact or type(fact) is int}

    @property
    def was_played(self) -> bool:
        """Only such a hand counts toward a limit of hands, and in the statistics."""
        return not (self.redeal or self.thrown_in or self.adjust)

    @property
    def names_seats(self) -> bool:
        """Such a hand only makes sense under the dealer it was entered with."""
        return bool(self.auction) or self.bidder is not None

    def played(self, of: int) -> tuple[Side, int]:
        """The side named and its tricks, in a game with `of` tricks a hand."""
        if self.side is None:
            raise Invalid(_("Say which side this hand is for: a or b."))
        if self.tricks is None:
            raise Invalid(_("Say how many tricks were taken, 0 to %(most)s."), most=of)
        if not 0 <= self.tricks <= of:
            raise Invalid(
                _("A side takes 0 to %(most)s tricks, not %(tricks)s."), most=of, tricks=self.tricks
            )
        return self.side, self.tricks

    def check_details(self, *, no_trump: bool) -> None:
        """The checks that hold in every game."""
        for seat in (self.dealer, self.bidder, *(call.seat for call in self.auction)):
            if seat is not None:
                check_seat(seat)
        if self.trump == NO_TRUMP and not no_trump:
            raise Invalid(_("This match's rules do not allow playing without a trump."))
        if self.trump is not None and self.trump not in TRUMPS:
            raise Invalid(
                _("Trump is spades, hearts, diamonds or clubs, not “%(trump)s”."), trump=self.trump
            )
        played = (self.side, self.bid, self.tricks, self.bidder)
        anything = self.doubled or self.bids or self.made or self.thrown_in
        if (self.redeal or self.all_passed) and (anything or played != (None,) * len(played)):
            raise Invalid(_("A redeal has no side, bid or tricks. Enter one or the other."))


def check_seat(seat: int) -> int:
    if seat not in SEATS:
        raise Invalid(_("A seat is 0, 1, 2 or 3, not %(seat)s."), seat=seat)
    return seat
