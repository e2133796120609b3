"""Made-up hands, in which skill counts for a little and luck for a lot."""

from collections.abc import Sequence
from random import Random

from config.demo.people import PLAYERS
from scoring.rules import SEATS, SIDES, HandFacts, Replay, Rules, Terms, replay, side_of
from scoring.rules.auction import HIGHEST_BID, LOWEST_BID
from scoring.rules.hands import SUITS


class Deck(Random):
    """All of the sample's chance, from one seed, so that every run plays the same matches."""

    def __init__(self) -> None:
        super().__init__(41)
        # Both are in tricks of a Tarneeb hand.
        self.skill = {name: self.gauss(0, 0.2) for name in PLAYERS}
        self.daring = {name: self.gauss(-0.5, 0.3) for name in PLAYERS}

    def play(self, rules: Rules, terms: Terms, seated: Sequence[str]) -> Replay:
        """A whole match."""
        hands: list[HandFacts] = []
        while (played := replay(rules, hands, terms)).next_dealer is not None:
            bids = rules.auction(played.next_dealer) is not None
            hands.append(self._contract(played, seated) if bids else self._tricks(rules, seated))
        return played

    def _contract(self, played: Replay, seated: Sequence[str]) -> HandFacts:
        bidder, worth = self.choice(SEATS), self.gauss(8.6, 1.2)
        bid = round(worth + self.daring[seated[bidder]])
        tricks = round(self.gauss(worth + self._edge(seated, bidder), 1.3))
        return HandFacts(
            side=side_of(bidder),
            bid=min(max(bid, LOWEST_BID), HIGHEST_BID),
            tricks=min(max(tricks, 0), HIGHEST_BID),
            trump=self.choice(list(SUITS)),
            bidder=bidder,
            dealer=played.next_dealer,
        )

    def _tricks(self, rules: Rules, seated: Sequence[str]) -> HandFacts:
        most = rules.tricks_in_a_hand
        tricks = min(max(round(self.gauss(most / 2 + 3 * self._edge(seated, 0), 3)), 0), most)
        return HandFacts(side=SIDES[tricks < most / 2], tricks=max(tricks, most - tricks))

    def _edge(self, seated: Sequence[str], seat: int) -> float:
        return sum(
            self.skill[name] if side_of(place) == side_of(seat) else -self.skill[name]
            for place, name in enumerate(seated)
        )
