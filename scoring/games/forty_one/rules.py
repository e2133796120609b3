"""41's bids, what they score, and when a side is home."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.games.forty_one.house_rules import HOUSE_RULES, PRESETS
from scoring.rules.hands import SEATS, HandFacts, Score, Side, partner_of, seat_after, side_of
from scoring.rules.protocol import REDEAL, Position, Rules, Step

TRICKS = 13
THROWN_IN = "thrown_in"
LOWEST_SUM = 11
HIGH_BID = 7
RISES = (30, 40, 50)
"""With rising minimums, each of these totals asks for one trick more."""
LEBANESE_VALUES = {7: 14, 8: 16, 9: 27, 10: 40, 11: 40, 12: 40, 13: 40}
LEBANESE_VALUES_UNDER_30 = {5: 10, 6: 12, **LEBANESE_VALUES}


@dataclass(frozen=True)
class FortyOne(Rules):
    target: int = 41
    values: str = "double_from_7"
    minimum_bid: int = 1
    rising_minimums: bool = False
    partner_needs: str = "above_zero"
    both_qualify: str = "higher_side"
    max_hands: int | None = None

    game = "forty_one"
    label = _("Forty-One (400)")
    also_called = ("41", "400", "Tarneeb 41", "Syrian Tarneeb", "طرنيب 41", "طرنيب سوري", "أربعمية")
    suit = "♥"
    house_rules = HOUSE_RULES
    presets = PRESETS
    facts = frozenset({"bids", "made", "thrown_in"})
    other_facts = _("A hand of 41 is four bids, and which were made. It has no “%(fact)s”.")
    tricks_in_a_hand = TRICKS
    outcomes = {"played": _("Played"), THROWN_IN: _("Thrown in")}
    by_seat = True
    totals_decide = False
    needs_winner = True

    @property
    def direction(self) -> str:
        return "counter_clockwise"

    # Bidding

    def value(self, bid: int, total: int) -> int:
        """What a bid gains or loses a player who is on that total."""
        if self.values == "lebanese":
            return (LEBANESE_VALUES_UNDER_30 if total < 30 else LEBANESE_VALUES).get(bid, bid)
        return 2 * bid if self.values == "double_from_7" and bid >= HIGH_BID else bid

    @property
    def table_of_values(self) -> list[tuple[int, int, int]]:
        """For the rules page: each bid, with its value under 30 and from 30."""
        bids = range(self.minimum_bid, TRICKS + 1)
        return [(bid, self.value(bid, 0), self.value(bid, 30)) for bid in bids]

    def lowest_bid(self, total: int) -> int:
        rises = self._rises(total)
        return 2 + rises if rises else self.minimum_bid

    def lowest_sum(self, totals: Sequence[int]) -> int:
        return LOWEST_SUM + self._rises(max(totals))

    def falls_short(self, bids: Sequence[int], totals: Sequence[int]) -> bool:
        played_anyway = max(bids) >= HIGH_BID and not self.rising_minimums
        return sum(bids) < self.lowest_sum(totals) and not played_anyway

    def _rises(self, total: int) -> int:
        return sum(total >= rise for rise in RISES) if self.rising_minimums else 0

    # Entering a hand

    def check(self, hand: HandFacts, dealer: int) -> HandFacts:
        if hand.redeal:
            return hand
        if hand.thrown_in and hand.made:
            raise Invalid(_("A hand that is thrown in is not played, so nobody makes or fails."))
        if hand.bids or not hand.thrown_in:
            _check_bids(hand.bids)
        if not hand.made:
            return replace(hand, thrown_in=True)
        if len(hand.made) != len(SEATS):
            raise Invalid(_("Say for each of the four bids whether it was made."))
        needed = sum(bid for bid, made in zip(hand.bids, hand.made, strict=True) if made)
        if needed > TRICKS:
            raise Invalid(_("These bids need %(tricks)s tricks, and there are 13."), tricks=needed)
        if not any(hand.made) and sum(bid - 1 for bid in hand.bids) < TRICKS:
            raise Invalid(_("All four cannot fail: 13 tricks are enough for one of these bids."))
        return hand

    def check_against(
        self, position: Position, hand: HandFacts, replacing: HandFacts | None
    ) -> None:
        # These bids were legal when they were called, whatever has been corrected before them.
        standing = replacing and (replacing.bids, replacing.thrown_in)
        if not hand.bids or standing == (hand.bids, hand.thrown_in):
            return
        totals = position.seat_totals
        self._check_minimums(hand.bids, totals)
        short = self.falls_short(hand.bids, totals)
        if short and hand.made:
            raise Invalid(
                _("These bids add up to %(sum)s, short of %(least)s, so the hand is thrown in."),
                sum=sum(hand.bids),
                least=self.lowest_sum(totals),
            )
        if not short and hand.thrown_in:
            raise Invalid(_("These bids are enough to play. Say which of them were made."))

    def check_in_play(self, hand: HandFacts, position: Position) -> HandFacts:
        self._check_facts(hand)
        hand.check_details(no_trump=self.no_trump)
        if hand.made or hand.thrown_in or hand.redeal:
            raise Invalid(_("A bid in play has no result yet. Enter that as a hand."))
        _check_bids(hand.bids)
        self.check_against(position, replace(hand, made=(True,) * len(SEATS)), None)
        return hand

    def _check_minimums(self, bids: Sequence[int], totals: Sequence[int]) -> None:
        for bid, total in zip(bids, totals, strict=True):
            if bid < (least := self.lowest_bid(total)):
                raise Invalid(
                    _("A player on %(total)s must bid at least %(least)s, not %(bid)s.")
                    if least > self.minimum_bid
                    else _("The lowest bid in this match is %(least)s, not %(bid)s."),
                    total=total,
                    least=least,
                    bid=bid,
                )

    # Scoring it

    def play(self, position: Position, hand: HandFacts) -> Step:
        if hand.redeal:
            return self.scoring(position, REDEAL)
        points = [
            self.value(bid, total) * (1 if made else -1)
            for bid, made, total in zip(hand.bids, hand.made, position.seat_totals, strict=False)
        ]
        outcome = "played" if hand.made else THROWN_IN
        return self.scoring(position, outcome, points, seat_after(position.dealer))

    def sides_home(self, totals: Sequence[int]) -> set[Side]:
        """The sides with a player at the target, whose partner has enough."""
        enough = 1 if self.partner_needs == "above_zero" else 0
        return {
            side_of(seat)
            for seat in SEATS
            if totals[seat] >= self.target and totals[partner_of(seat)] >= enough
        }

    def winner(self, position: Position) -> Side | None:
        totals = position.seat_totals
        home = self.sides_home(totals)
        if len(home) < 2:
            return next(iter(home), None)
        if self.both_qualify == "higher_player":
            return Score(max(totals[0::2]), max(totals[1::2])).leader
        return position.totals.leader


def _check_bids(bids: Sequence[int]) -> None:
    if len(bids) != len(SEATS):
        raise Invalid(_("Give four bids, by seat, not %(count)s."), count=len(bids))
    for bid in bids:
        if not 1 <= bid <= TRICKS:
            raise Invalid(_("A bid is 1 to 13, not %(bid)s."), bid=bid)


RULES = FortyOne
