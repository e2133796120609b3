"""What a match's hands say about each player's bidding."""

from collections import Counter
from collections.abc import Sequence

from scoring.games.forty_one.rules import FortyOne
from scoring.rules import HandFacts


def count_hands(rules: FortyOne, hands: Sequence[HandFacts], seat: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for hand in hands:
        bid = hand.bids[seat]
        counts.update({f"bid_{bid}": 1, f"made_{bid}": hand.made[seat]})
    return counts
