"""Tarneeb's hands in words. static/tarneeb/game.js chooses the same ones."""

from collections.abc import Mapping

from core.errors import gettext_noop as _
from scoring.games.tarneeb.rules import TRICKS, Tarneeb
from scoring.rules import SIDES, HandFacts
from scoring.rules.phrases import Phrase, Wording


class TarneebWording(Wording[Tarneeb]):
    words = {
        "opens": _("%(player)s bids first"),
        "bid": _("bid %(bid)s, took %(tricks)s"),
        "bid_doubled": _("bid %(bid)s doubled, took %(tricks)s"),
        "hand": _("%(side)s: bid %(bid)s, took %(tricks)s"),
        "hand_doubled": _("%(side)s: bid %(bid)s doubled, took %(tricks)s"),
        "in_play": _("%(side)s bid %(bid)s."),
        "in_play_a": _("We bid %(bid)s."),
        "in_play_b": _("They bid %(bid)s."),
        "doubled": _("It is doubled."),
        "down": _("%(tricks)s tricks bring it down."),
        "down_by_one": _("One trick brings it down."),
    }

    def notes(self, hand: HandFacts, outcome: str) -> Mapping[int, Phrase]:
        side, tricks = hand.played(TRICKS)
        key = "bid_doubled" if hand.doubled else "bid"
        return {SIDES.index(side): Phrase(key, {"bid": hand.bid, "tricks": tricks})}

    def summary(self, hand: HandFacts) -> list[Phrase]:
        key = "hand_doubled" if hand.doubled else "hand"
        return [Phrase(key, {"side": hand.side, "bid": hand.bid, "tricks": hand.tricks})]

    def in_play(self, hand: HandFacts) -> list[Phrase]:
        enough = TRICKS + 1 - (hand.bid or 0)
        return [
            Phrase("in_play", {"side": hand.side, "bid": hand.bid}),
            *([Phrase("doubled")] if hand.doubled else []),
            Phrase("down", {"tricks": enough}) if enough > 1 else Phrase("down_by_one"),
        ]


WORDING = TarneebWording
