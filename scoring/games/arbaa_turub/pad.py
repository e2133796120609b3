"""Arba'a Turub's pad: the side that won, and then its tricks."""

from collections.abc import Iterator

from scoring.games.arbaa_turub.rules import TIE, TRICKS
from scoring.presenters.pad import TwoTapPad
from scoring.rules import SIDES, HandFacts


class ArbaaTurubPad(TwoTapPad):
    def possible_hands(self) -> Iterator[HandFacts]:
        for side in SIDES:
            for tricks in range(TIE + 1, TRICKS + 1):
                yield HandFacts(side=side, tricks=tricks)


PAD = ArbaaTurubPad
