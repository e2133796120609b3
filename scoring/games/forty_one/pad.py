"""41's pad: four bids in speaking order, then who failed. static/forty_one/pad.js redraws it."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from core.text.bidi import set_apart
from core.text.names import whole_number
from scoring.games.forty_one.rules import TRICKS, FortyOne
from scoring.presenters.pad import Pad
from scoring.rules import SEATS, Side, side_of
from scoring.rules.hands import seat_after

BIDS = range(1, TRICKS + 1)


@dataclass(frozen=True)
class Player:
    seat: int
    side: Side
    name: str
    bid: int | None
    value: int
    failed: bool


class FortyOnePad(Pad):
    """`pick` is the bids so far, by seat: "3,,,4" while seats 1 and 2 have still to speak."""

    @property
    def rules(self) -> FortyOne:
        assert isinstance(self.board.rules, FortyOne)
        return self.board.rules

    @property
    def totals(self) -> tuple[int, ...]:
        return self.board.replay.position.seat_totals

    @cached_property
    def bids(self) -> list[int]:
        """0 for a seat that has not bid."""
        sent = str(self.query.get("pick") or self.query.get("bids", "")).split(",")
        bids = [whole_number(word) or 0 for word in sent] if len(sent) == len(SEATS) else []
        return [bid if bid in BIDS else 0 for bid in bids] or [0] * len(SEATS)

    @cached_property
    def order(self) -> list[int]:
        return [seat_after(self.dealer, steps) for steps in (1, 2, 3, 4)]

    @cached_property
    def speaker(self) -> int | None:
        return next((seat for seat in self.order if not self.bids[seat]), None)

    @property
    def stage(self) -> str:
        if self.speaker is not None:
            return "bidding"
        return "short" if self.rules.falls_short(self.bids, self.totals) else "playing"

    @property
    def pick(self) -> str:
        return _as_pick(self.bids)

    @property
    def players(self) -> list[Player]:
        """In speaking order."""
        failed = self.query.getlist("failed")
        return [
            Player(
                seat=seat,
                side=side_of(seat),
                name=self.board.seats[seat],
                bid=self.bids[seat] or None,
                value=self.rules.value(self.bids[seat], self.totals[seat]),
                failed=str(seat) in failed,
            )
            for seat in self.order
        ]

    @property
    def keys(self) -> list[tuple[int, str]]:
        """Each bid, with the pick that it leads to if the speaker may make it."""
        seat = self.speaker
        if seat is None:
            return [(bid, "") for bid in BIDS]
        least = self.rules.lowest_bid(self.totals[seat])
        return [(bid, self._with(seat, bid) if bid >= least else "") for bid in BIDS]

    @property
    def back(self) -> str:
        """The pick without its last bid."""
        spoken = [seat for seat in self.order if self.bids[seat]]
        return self._with(spoken[-1], 0) if spoken else ""

    @property
    def words(self) -> dict[str, str]:
        return {
            "bidding": _("%(player)s to bid"),
            "short": _("Too few tricks are bid"),
            "playing": _("Tap anyone who failed"),
            "sum": _("%(sum)s bid, %(least)s needed"),
            "enough": _("%(sum)s bid"),
            "all_made": _("All made it"),
            "save": _("Save the hand"),
            "too_many": _("These bids need %(tricks)s tricks, and there are 13."),
            "all_fail": _("All four cannot fail: 13 tricks are enough for one of these bids."),
        }

    @property
    def question(self) -> str:
        return self.words[self.stage] % {"player": set_apart(self.board.seats[self.speaker or 0])}

    @property
    def running_sum(self) -> str:
        gaps = {"sum": sum(self.bids), "least": self.rules.lowest_sum(self.totals)}
        return (
            self.words["sum" if self.rules.falls_short(self.bids, self.totals) else "enough"] % gaps
        )

    def _with(self, seat: int, bid: int) -> str:
        return _as_pick([bid if each == seat else self.bids[each] for each in SEATS])


def _as_pick(bids: list[int]) -> str:
    return ",".join(str(bid or "") for bid in bids) if any(bids) else ""


PAD = FortyOnePad
