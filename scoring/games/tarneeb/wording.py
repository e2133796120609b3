"""Tarneeb's hands in words. static/tarneeb/game.js chooses the same ones."""

from collections.abc import Mapping

from core.errors import gettext_noop as _
from scoring.games.tarneeb.rules import TRICKS, Tarneeb
from scoring.rules import SIDES, HandFacts
from scoring.rules.phrases import Phrase, Wording

_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}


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
        "trump": _("Trump is %(suit)s."),
        "no_trump": _("There is no trump."),
        "down_1": _("One trick brings it down."),
        "down_2": _("Two tricks bring it down."),
        "down_3": _("Three tricks bring it down."),
        "down_4": _("Four tricks bring it down."),
        "down_5": _("Five tricks bring it down."),
        "down_6": _("Six tricks bring it down."),
        "down_7": _("Seven tricks bring it down."),
    }

    def notes(self, hand: HandFacts, outcome: str) -> Mapping[int, Phrase]:
        side, tricks = hand.played(TRICKS)
        key = "bid_doubled" if hand.doubled else "bid"
        return {SIDES.index(side): Phrase(key, {"bid": hand.bid, "tricks": tricks})}

    def summary(self, hand: HandFacts) -> list[Phrase]:
        key = "hand_doubled" if hand.doubled else "hand"
        return [Phrase(key, {"side": hand.side, "bid": hand.bid, "tricks": hand.tricks})]

    def in_play(self, hand: HandFacts) -> list[Phrase]:
        phrases = [Phrase("in_play", {"side": hand.side, "bid": hand.bid})]
        if hand.doubled:
            phrases.append(Phrase("doubled"))
        if hand.trump:
            suit = _SIGNS.get(hand.trump)
            phrases.append(Phrase("trump" if suit else "no_trump", {"suit": suit}))
        return [*phrases, Phrase(f"down_{TRICKS + 1 - (hand.bid or 0)}")]


WORDING = TarneebWording
