"""Tarneeb's pad: the contract and then the tricks, or the auction call by call."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core.text.names import whole_number
from scoring.games.tarneeb.auction import BIDS, Auction
from scoring.games.tarneeb.forms import PASS, auction_of
from scoring.games.tarneeb.rules import TRICKS
from scoring.presenters.pad import TwoTapPad
from scoring.rules import SEATS, SIDES, HandFacts, Side, side_of


@dataclass(frozen=True)
class Bidder:
    """A set of first taps: a player's, or a side's."""

    side: Side
    name: str
    picks: list[tuple[int, str]]


class TarneebPad(TwoTapPad):
    """`pick` is "b8", or "b8-3" to name seat 3 too. An auction in the making is `calls`."""

    def possible_hands(self) -> Iterator[HandFacts]:
        for side in SIDES:
            for bid in BIDS:
                for tricks in range(TRICKS + 1):
                    yield HandFacts(side=side, bid=bid, tricks=tricks)

    @property
    def by_player(self) -> bool:
        """With all four named, the tap that gives the bid also says whose it is."""
        return all(self.board.match.players)

    @property
    def bidders(self) -> list[Bidder]:
        who = [(side, self.board.sides[side], "") for side in SIDES]
        if self.by_player:
            seats = SEATS[0::2] + SEATS[1::2]
            who = [(side_of(seat), self.board.seats[seat], f"-{seat}") for seat in seats]
        return [
            Bidder(side, name, [(bid, f"{side}{bid}{seat}") for bid in BIDS])
            for side, name, seat in who
        ]

    @property
    def bidder(self) -> int | None:
        return whole_number(self.query.get("pick", "").partition("-")[2])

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
