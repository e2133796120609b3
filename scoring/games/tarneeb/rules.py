"""Tarneeb's hands, and what they score."""

from dataclasses import dataclass, replace

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.games.tarneeb.auction import Auction, check_bid
from scoring.games.tarneeb.house_rules import HOUSE_RULES, PRESETS
from scoring.rules.hands import HandFacts, Score, Side, seat_after, side_of
from scoring.rules.protocol import REDEAL, Position, Rules, Step

TRICKS = 13
KABOOT = 16
MADE_13 = 26
FAILED_13 = -16


@dataclass(frozen=True)
class Tarneeb(Rules):
    target: int = 41
    failed_13_defenders: str = "tricks"
    kaboot_bonus: bool = True
    defenders_always_score: bool = False
    lose_at: int | None = None
    all_pass: str = "dealer_bids_7"
    no_trump: bool = False
    direction: str = "clockwise"
    max_hands: int | None = None
    doubling: bool = False

    game = "tarneeb"
    label = _("Tarneeb")
    suit = "♠"
    house_rules = HOUSE_RULES
    presets = PRESETS
    facts = frozenset(
        {"side", "bid", "tricks", "trump", "bidder", "auction", "all_passed", "doubled"}
    )
    other_facts = _("A Tarneeb hand is a side, its bid and its tricks. It has no “%(fact)s”.")
    tricks_in_a_hand = TRICKS
    outcomes = {
        "made": _("Made"),
        "kaboot": _("Kaboot"),
        "made_13": _("Made 13"),
        "failed": _("Failed"),
        "failed_13": _("Failed 13"),
    }
    celebrated = ("kaboot", "made_13")
    examples = (
        (_("The bid is made: the bidders score their tricks"), (HandFacts("a", 8, 10),)),
        (_("Kaboot: all 13 tricks on a lower bid"), (HandFacts("a", 9, 13),)),
        (_("13 is bid and made"), (HandFacts("a", 13, 13),)),
        (_("The bid fails: the bidders lose it"), (HandFacts("a", 8, 6),)),
        (_("13 is bid and fails"), (HandFacts("a", 13, 10),)),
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
            return self.scoring(position, REDEAL, dealer=seat_after(position.dealer, moves_on))
        side, tricks = hand.played(TRICKS)
        outcome, bidders, defenders = self.hand_points(_bid_of(hand), tricks)
        times = 2 if hand.doubled else 1
        points = Score.seen_by(side, ours=times * bidders, theirs=times * defenders)
        return self.scoring(position, outcome, points, seat_after(position.dealer))

    def winner(self, position: Position) -> Side | None:
        totals = position.totals
        sunk = self.lose_at is not None and min(totals) <= self.lose_at
        return totals.leader if sunk or max(totals) >= self.target else None

    def could_end(self, totals: Score) -> bool:
        return super().could_end(totals) or self.winner(Position(0, totals)) is not None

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
            return replace(hand, redeal=True, trump=None, doubled=False)
        hand = self._checked_contract(hand)
        hand.played(TRICKS)
        return hand

    def check_in_play(self, hand: HandFacts, position: Position) -> HandFacts:
        self._check_facts(hand)
        hand.check_details(no_trump=self.no_trump)
        if hand.tricks is not None or hand.redeal or hand.all_passed:
            raise Invalid(_("A bid in play has no result yet. Enter that as a hand."))
        if hand.auction:
            dealer = position.dealer if hand.dealer is None else hand.dealer
            hand = self._with_contract(hand, dealer)
        hand = self._checked_contract(hand)
        if hand.side is None:
            raise Invalid(_("Say which side this hand is for: a or b."))
        return hand

    def _checked_contract(self, hand: HandFacts) -> HandFacts:
        if hand.doubled and not self.doubling:
            raise Invalid(_("This match's rules do not allow doubling."))
        if hand.bidder is not None:
            if hand.side not in (None, side_of(hand.bidder)):
                raise Invalid(_("The bidder does not sit on the side that bid."))
            hand = replace(hand, side=side_of(hand.bidder))
        check_bid(_bid_of(hand))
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


RULES = Tarneeb
