"""Tarneeb: bid for 7 to 13 tricks, and race to the target."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.rules.auction import BIDS, Auction, check_bid
from scoring.rules.hands import SIDES, HandFacts, Score, Side, other, seat_after, side_of
from scoring.rules.house_rules import MAX_HANDS, STANDARD, Choice, HouseRule, Number, Preset, Switch
from scoring.rules.protocol import REDEAL, Example, Position, Step

TRICKS = 13
KABOOT = 16
MADE_13 = 26
FAILED_13 = -16


@dataclass(frozen=True)
class Tarneeb:
    target: int = 41
    failed_13_defenders: str = "tricks"
    kaboot_bonus: bool = True
    defenders_always_score: bool = False
    lose_at: int | None = None
    all_pass: str = "dealer_bids_7"
    no_trump: bool = False
    direction: str = "clockwise"
    max_hands: int | None = None

    game: ClassVar[str] = "tarneeb"
    label: ClassVar[str] = _("Tarneeb")
    totals_decide: ClassVar[bool] = True
    opener: ClassVar[str] = _("%(name)s bids first")
    celebrated: ClassVar[tuple[str, ...]] = ("kaboot", "made_13")
    tricks_in_a_hand: ClassVar[int] = TRICKS
    outcomes: ClassVar[Mapping[str, str]] = {
        "made": _("Made"),
        "kaboot": _("Kaboot"),
        "made_13": _("Made 13"),
        "failed": _("Failed"),
        "failed_13": _("Failed 13"),
    }
    examples: ClassVar[tuple[Example, ...]] = (
        (_("The bid is made: the bidders score their tricks"), (HandFacts("a", 8, 10),)),
        (_("Kaboot: all 13 tricks on a lower bid"), (HandFacts("a", 9, 13),)),
        (_("13 is bid and made"), (HandFacts("a", 13, 13),)),
        (_("The bid fails: the bidders lose it"), (HandFacts("a", 8, 6),)),
        (_("13 is bid and fails"), (HandFacts("a", 13, 10),)),
    )
    presets: ClassVar[Mapping[str, Preset]] = {
        "standard": STANDARD,
        "classic_31": Preset(
            _("Classic 31"),
            {
                "target": 31,
                "failed_13_defenders": "double",
                "all_pass": "redeal_same_dealer",
                "direction": "counter_clockwise",
            },
        ),
    }
    house_rules: ClassVar[tuple[HouseRule, ...]] = (
        Number("target", _("Total that wins"), 11, 501),
        Choice(
            "failed_13_defenders",
            _("Against a failed 13, defenders score"),
            {"tricks": _("Their tricks"), "double": _("Double their tricks")},
        ),
        Choice(
            "all_pass",
            _("When everyone passes"),
            {
                "dealer_bids_7": _("The dealer must bid 7"),
                "redeal_same_dealer": _("The same dealer deals again"),
                "redeal_next_dealer": _("The next dealer deals again"),
            },
        ),
        Choice(
            "direction",
            _("Direction of play"),
            {"clockwise": _("Clockwise"), "counter_clockwise": _("Counter-clockwise")},
        ),
        Switch("kaboot_bonus", _("Kaboot scores 16")),
        Switch("defenders_always_score", _("Defenders score their tricks on a made bid too")),
        Switch("no_trump", _("A hand may be played without a trump")),
        Number("lose_at", _("A side loses on sinking to this negative total"), -501, -1, True),
        MAX_HANDS,
    )

    def hand_points(self, bid: int, tricks: int) -> tuple[str, int, int]:
        """The outcome, the bidders' points and the defenders' points."""
        defended = TRICKS - tricks
        if tricks < bid == TRICKS:
            return (
                "failed_13",
                FAILED_13,
                defended * (2 if self.failed_13_defenders == "double" else 1),
            )
        if tricks < bid:
            return "failed", -bid, defended
        if bid == TRICKS:
            return "made_13", MADE_13, 0
        if tricks == TRICKS:
            return "kaboot", KABOOT if self.kaboot_bonus else TRICKS, 0
        return "made", tricks, defended if self.defenders_always_score else 0

    def play(self, position: Position, hand: HandFacts) -> Step:
        if hand.redeal:
            moves_on = hand.all_passed and self.all_pass == "redeal_next_dealer"
            dealer = seat_after(position.dealer) if moves_on else position.dealer
            return Step(REDEAL, Score(), replace(position, dealer=dealer))
        side, tricks = hand.played(TRICKS)
        outcome, bidders, defenders = self.hand_points(_bid_of(hand), tricks)
        points = Score.seen_by(side, ours=bidders, theirs=defenders)
        totals = position.totals.plus(points)
        after = Position(seat_after(position.dealer), totals)
        return Step(outcome, points, after, self._winner(totals))

    def _winner(self, totals: Score) -> Side | None:
        if max(totals) >= self.target:
            return totals.leader
        sunk = (side for side in SIDES if self.lose_at and totals.of(side) <= self.lose_at)
        return next(map(other, sunk), None)

    def leader(self, position: Position) -> Side | None:
        return position.totals.leader

    def tricks_taken(self, hand: HandFacts) -> Score:
        side, tricks = hand.played(TRICKS)
        return Score.seen_by(side, ours=tricks, theirs=TRICKS - tricks)

    def possible_hands(self) -> Iterator[HandFacts]:
        for side in SIDES:
            for bid in BIDS:
                for tricks in range(TRICKS + 1):
                    yield HandFacts(side=side, bid=bid, tricks=tricks)

    @property
    def dealer_may_pass(self) -> bool:
        return self.all_pass != "dealer_bids_7"

    def auction(self, dealer: int) -> Auction:
        return Auction(dealer, self.dealer_may_pass)

    def check(self, hand: HandFacts, dealer: int) -> HandFacts:
        hand.check_details(no_trump=self.no_trump)
        if hand.all_passed and not self.dealer_may_pass:
            raise Invalid(_("Under this match's rules the dealer cannot pass, and must bid 7."))
        if hand.auction:
            hand = self._with_contract(hand, dealer)
        if hand.redeal or hand.all_passed:
            return replace(hand, redeal=True, trump=None)
        if hand.bidder is not None:
            if hand.side not in (None, side_of(hand.bidder)):
                raise Invalid(_("The bidder does not sit on the side that bid."))
            hand = replace(hand, side=side_of(hand.bidder))
        check_bid(_bid_of(hand))
        hand.played(TRICKS)
        return hand

    def _with_contract(self, hand: HandFacts, dealer: int) -> HandFacts:
        contract = self.auction(dealer).after(hand.auction).contract()
        if contract is None:
            if any(fact is not None for fact in (hand.side, hand.bid, hand.tricks, hand.bidder)):
                raise Invalid(_("Everyone passed, so this hand is a redeal and has no tricks."))
            return replace(hand, all_passed=True)
        if hand.redeal or hand.all_passed:
            raise Invalid(_("This auction ends in a contract. Enter a redeal without it."))
        if hand.bid not in (None, contract.bid) or hand.bidder not in (None, contract.seat):
            raise Invalid(
                _("The auction ends with seat %(seat)s at %(bid)s, but the hand says otherwise."),
                seat=contract.seat,
                bid=contract.bid,
            )
        return replace(hand, bid=contract.bid, bidder=contract.seat)


def _bid_of(hand: HandFacts) -> int:
    if hand.bid is None:
        raise Invalid(_("Say what was bid, 7 to 13."))
    return hand.bid
