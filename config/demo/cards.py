"""Made-up hands, in which skill counts for a little and luck for a lot."""

from collections.abc import Sequence
from random import Random

from config.demo.people import PLAYERS
from scoring.rules import HandFacts, Replay, Rules, Terms, part_of, replay
from scoring.rules.samples import Table


class Deck(Random):
    """All of the sample's chance, from one seed, so that every run plays the same matches."""

    def __init__(self) -> None:
        super().__init__(41)
        self.skill = {name: self.gauss(0, 0.2) for name in PLAYERS}
        self.daring = {name: self.gauss(-0.5, 0.3) for name in PLAYERS}

    def play(self, rules: Rules, terms: Terms, seated: Sequence[str]) -> Replay:
        """A whole match."""
        sample_hand = part_of(rules.game, "samples", "sample_hand")
        table = Table(self, [self.skill[n] for n in seated], [self.daring[n] for n in seated])
        hands: list[HandFacts] = []
        while not (played := replay(rules, hands, terms)).finished:
            hands.append(sample_hand(rules, played.position, table))
        return played
