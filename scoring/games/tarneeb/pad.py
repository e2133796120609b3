"""Tarneeb's pad: the contract and then the tricks, or the auction call by call."""

from collections.abc import Iterator
from functools import cached_property

from scoring.games.tarneeb.auction import BIDS, Auction
from scoring.games.tarneeb.forms import PASS, auction_of
from scoring.games.tarneeb.rules import TRICKS
from scoring.presenters.pad import TwoTapPad
from scoring.rules import SIDES, HandFacts, side_of


class TarneebPad(TwoTapPad):
    """An auction in the making is the query's `calls`."""

    def possible_hands(self) -> Iterator[HandFacts]:
        for side in SIDES:
            for bid in BIDS:
                for tricks in range(TRICKS + 1):
                    yield HandFacts(side=side, bid=bid, tricks=tricks)

    @cached_property
    def auction(self) -> Auction | None:
        over = self.board.replay.finished and not self.query.get("dealer")
        if "calls" not in self.query or over:
            return None
        return auction_of(self.board.rules, self.dealer, str(self.query["calls"]))

    @property
    def calls(self) -> str:
        calls = self.auction.calls if self.auction else ()
        return "".join(f"{call.bid or PASS}." for call in calls)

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
        if not self.auction:
            return super().pick
        contract = None if self.speaker else self.auction.contract()
        return f"{side_of(contract.seat)}{contract.bid}" if contract else ""

    @property
    def begun(self) -> bool:
        return bool(self.pick or self.auction)


PAD = TarneebPad
