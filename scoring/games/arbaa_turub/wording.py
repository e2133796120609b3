"""Arba'a Turub's hands in words. static/arbaa_turub/game.js chooses the same ones."""

from collections.abc import Mapping

from core.errors import gettext_noop as _
from scoring.games.arbaa_turub.rules import TIE, TRICKS, ArbaaTurub
from scoring.rules import SIDES, HandFacts, Position
from scoring.rules.phrases import Phrase, Wording


class ArbaaTurubWording(Wording[ArbaaTurub]):
    words = {
        "opens": _("%(player)s names trump"),
        "tied": _("Tied"),
        "took": _("took %(tricks)s"),
        "took_no_more": _("took %(tricks)s · A draw"),
        "hand": _("%(side)s: took %(tricks)s"),
        "needs": _("%(side)s need %(tricks)s or more to win"),
        "needs_a": _("We need %(tricks)s or more to win"),
        "needs_b": _("They need %(tricks)s or more to win"),
        "unbeatable": _("Nothing beats %(tricks)s, so the next hand cannot win the match"),
    }

    def notes(self, hand: HandFacts, outcome: str) -> Mapping[int, Phrase]:
        side, tricks = hand.played(TRICKS)
        key = "took_no_more" if outcome == "draw" else "took"
        return {} if tricks == TIE else {SIDES.index(side): Phrase(key, {"tricks": tricks})}

    def summary(self, hand: HandFacts) -> list[Phrase]:
        return [Phrase("hand", {"side": hand.side, "tricks": hand.tricks})]

    def standing(self, position: Position) -> list[Phrase]:
        run = position.run
        if run is None:
            return []
        if run.tricks == TRICKS:
            return [Phrase("unbeatable", {"tricks": TRICKS})]
        return [Phrase("needs", {"side": run.side, "tricks": run.tricks + 1})]


WORDING = ArbaaTurubWording
