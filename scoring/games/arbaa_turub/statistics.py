"""What a match's hands say about each side's tricks and runs."""

from collections import Counter
from collections.abc import Sequence

from scoring.games.arbaa_turub.rules import ArbaaTurub
from scoring.rules import HandFacts, side_of


def count_hands(rules: ArbaaTurub, hands: Sequence[HandFacts], seat: int) -> Counter[str]:
    """A run begins with a hand won. The next hand either carries it on or breaks it."""
    counts: Counter[str] = Counter()
    side, previous = side_of(seat), None
    for tricks in map(rules.tricks_taken, hands):
        won = tricks.leader == side
        counts.update(trick_hands=1, hands_won=won, tricks=tricks.of(side))
        if previous == side:
            counts.update(on_run=1, run_kept=won)
        elif previous:
            counts.update(against_run=1, run_broken=won)
        previous = tricks.leader
    return counts
