from dataclasses import dataclass, replace

from core.errors import Invalid
from scoring.rules import HandFacts, Rules, side_of
from scoring.rules.hands import seat_after
from scoring.rules.house_rules import Number, Preset


@dataclass(frozen=True)
class Solo(Rules):
    target: int = 10

    game = "solo"
    label = "Solo"
    suit = "♣"
    house_rules = (Number("target", "Tricks that win", 1, 99),)
    presets = {"standard": Preset("Plain", {}), "short": Preset("Short", {"target": 3})}
    facts = frozenset({"side", "bidder", "tricks"})
    other_facts = "Solo has no %(fact)s."
    tricks_in_a_hand = 5
    outcomes = {"taken": "Taken"}
    by_seat = True
    totals_decide = False

    def check(self, hand: HandFacts, dealer):
        if hand.redeal:
            return hand
        if hand.bidder is None:
            raise Invalid("Say who played.")
        hand = replace(hand, side=side_of(hand.bidder))
        hand.played(self.tricks_in_a_hand)
        return hand

    def play(self, position, hand):
        if hand.redeal:
            return self.scoring(position, "redeal")
        points = [hand.tricks * (seat == hand.bidder) for seat in range(4)]
        return self.scoring(position, "taken", points, seat_after(position.dealer))

    def winner(self, position):
        best = max(position.seat_totals)
        return side_of(position.seat_totals.index(best)) if best >= self.target else None


RULES = Solo
