"""41's hands in words. static/forty_one/game.js chooses the same ones."""

from collections.abc import Mapping

from core.errors import gettext_noop as _
from scoring.games.forty_one.rules import FortyOne
from scoring.rules import SEATS, SIDES, HandFacts, Position, side_of
from scoring.rules.hands import partner_of
from scoring.rules.phrases import Phrase, Wording


class FortyOneWording(Wording[FortyOne]):
    words = {
        "opens": _("%(player)s bids first"),
        "thrown_in": _("Thrown in"),
        "made": _("made %(bid)s"),
        "failed": _("failed %(bid)s"),
        "player_bid": _("%(player)s bid %(bid)s"),
        "in_play": _("%(player)s bid %(bid)s."),
        "in_all": _("That is %(sum)s of 13 tricks."),
        "player_made": _("%(player)s made %(bid)s"),
        "player_failed": _("%(player)s failed %(bid)s"),
        "above_zero": _("%(player)s is home, but %(partner)s must get above zero"),
        "zero_or_more": _("%(player)s is home, but %(partner)s must get back to zero"),
        "level": _("Both sides are home and level, so play goes on"),
    }

    def notes(self, hand: HandFacts, outcome: str) -> Mapping[int, Phrase]:
        return {
            seat: Phrase("made" if made else "failed", {"bid": hand.bids[seat]})
            for seat, made in enumerate(hand.made)
        }

    def summary(self, hand: HandFacts) -> list[Phrase]:
        if hand.thrown_in:
            return [Phrase("thrown_in"), *_each_bid("player_bid", hand)]
        return [
            Phrase("player_made" if made else "player_failed", {"player": seat, "bid": bid})
            for seat, (bid, made) in enumerate(zip(hand.bids, hand.made, strict=False))
        ]

    def standing(self, position: Position) -> list[Phrase]:
        totals = position.seat_totals
        home = self.rules.sides_home(totals)
        if len(home) == len(SIDES):
            return [Phrase("level")]
        return [
            Phrase(self.rules.partner_needs, {"player": seat, "partner": partner_of(seat)})
            for seat in SEATS
            if totals[seat] >= self.rules.target and side_of(seat) not in home
        ]

    def in_play(self, hand: HandFacts) -> list[Phrase]:
        return [*_each_bid("in_play", hand), Phrase("in_all", {"sum": sum(hand.bids)})]


def _each_bid(key: str, hand: HandFacts) -> list[Phrase]:
    return [Phrase(key, {"player": seat, "bid": bid}) for seat, bid in enumerate(hand.bids)]


WORDING = FortyOneWording
