"""Tarneeb's auction, call by call."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.rules.hands import SEATS, Call, seat_after

LOWEST_BID = 7
HIGHEST_BID = 13
BIDS = range(LOWEST_BID, HIGHEST_BID + 1)


def check_bid(bid: int) -> int:
    if bid not in BIDS:
        raise Invalid(_("A bid is 7 to 13, not %(bid)s."), bid=bid)
    return bid


@dataclass(frozen=True)
class Auction:
    dealer: int
    dealer_may_pass: bool
    calls: tuple[Call, ...] = ()

    @property
    def passed(self) -> set[int]:
        return {call.seat for call in self.calls if call.bid is None}

    @property
    def highest(self) -> Call | None:
        return next((call for call in reversed(self.calls) if call.bid is not None), None)

    @property
    def turn(self) -> int | None:
        """The seat that speaks next, or None when nothing more can be said."""
        highest, passed = self.highest, self.passed
        if highest and (highest.bid == HIGHEST_BID or len(passed) == len(SEATS) - 1):
            return None
        last = self.calls[-1].seat if self.calls else self.dealer
        waiting = (seat_after(last, steps) for steps in (1, 2, 3, 4))
        return next((seat for seat in waiting if seat not in passed), None)

    @property
    def open_bids(self) -> range:
        standing = self.highest.bid if self.highest else None
        return BIDS if standing is None else range(standing + 1, HIGHEST_BID + 1)

    @property
    def dealer_is_forced(self) -> bool:
        return not self.dealer_may_pass and not self.highest and len(self.passed) >= len(SEATS) - 1

    def after(self, calls: Iterable[Call]) -> "Auction":
        auction = self
        for call in calls:
            auction._check(call)
            auction = replace(auction, calls=(*auction.calls, call))
        return auction

    def spoken(self, bids: Iterable[int | None]) -> "Auction":
        """The auction after these bids and passes, each made by the seat whose turn it is."""
        auction = self
        for bid in bids:
            seat = auction.turn
            auction = auction.after([Call(self.dealer if seat is None else seat, bid)])
        return auction

    def contract(self) -> Call | None:
        """The winning call, or None if all four passed and the cards are dealt again."""
        if self.dealer_is_forced:
            return Call(self.dealer, LOWEST_BID)
        if self.turn is not None:
            raise Invalid(
                _("The auction is not over: seat %(seat)s has still to speak."), seat=self.turn
            )
        return self.highest

    def _check(self, call: Call) -> None:
        turn, highest = self.turn, self.highest
        if call.seat in self.passed:
            raise Invalid(_("Seat %(seat)s has passed, and cannot call again."), seat=call.seat)
        if turn is None:
            # Some tables go on passing after a 13, though it has ended the auction.
            if call.bid is None and highest and call.seat != highest.seat:
                return
            raise Invalid(
                _("The auction was over before call %(number)s."), number=len(self.calls) + 1
            )
        if call.seat != turn:
            raise Invalid(
                _("Call %(number)s is out of turn: seat %(turn)s speaks, not seat %(seat)s."),
                number=len(self.calls) + 1,
                turn=turn,
                seat=call.seat,
            )
        if call.bid is not None and check_bid(call.bid) not in self.open_bids:
            raise Invalid(
                _("A bid must be higher than the last: %(lowest)s or more, not %(bid)s."),
                lowest=self.open_bids.start,
                bid=call.bid,
            )
