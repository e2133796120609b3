"""What a match's hands say about each player's bidding and defence."""

from collections import Counter
from collections.abc import Sequence

from scoring.games.tarneeb.rules import TRICKS, Tarneeb
from scoring.rules import HandFacts, side_of


def count_hands(rules: Tarneeb, hands: Sequence[HandFacts], seat: int) -> Counter[str]:
    """A bid counts for a player only if that seat was recorded as the bidder."""
    counts: Counter[str] = Counter()
    for hand in hands:
        bid, tricks = hand.bid or 0, hand.tricks or 0
        made, kaboot = tricks >= bid, tricks == TRICKS
        if hand.side == side_of(seat):
            counts.update(contracts=1, contracts_made=made, side_kaboots=kaboot)
        else:
            counts.update(defended=1, defeated=not made)
        if hand.bidder == seat:
            counts.update({f"bid_{bid}": 1, f"made_{bid}": made})
            counts.update(overtricks=max(tricks - bid, 0), kaboots=kaboot)
    return counts
