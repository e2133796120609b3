"""What only hand-by-hand scoring can tell about a player."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from scoring.rules import SEATS, SIDES, Line, Score, Side, side_of
from scoring.rules.auction import BIDS
from scoring.selectors.sheets import Sheet

Counts = dict[str, int]
"""Plain counts, so that a career's are the sum of its matches'."""


def count_hands(sheet: Sheet) -> list[Counts]:
    """By seat. A bid counts for a player only if that seat was recorded as the bidder."""
    rules = sheet.rules
    lines = [line for line in sheet.replay.lines if line.counted and not line.hand.redeal]
    taken = [rules.tricks_taken(line.hand) for line in lines]
    whole = rules.tricks_in_a_hand
    sides = {
        side: _contracts(lines, side, whole) if rules.auction(0) else _runs(taken, side)
        for side in SIDES
    }
    return [
        dict(Counter(hands=len(lines)) + sides[side_of(seat)] + _own_bids(lines, seat, whole))
        for seat in SEATS
    ]


def _own_bids(lines: Sequence[Line], seat: int, whole: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for hand in (line.hand for line in lines if line.hand.bidder == seat):
        bid, tricks = hand.bid or 0, hand.tricks or 0
        counts[f"bid_{bid}"] += 1
        counts[f"made_{bid}"] += tricks >= bid
        counts["overtricks"] += max(tricks - bid, 0)
        counts["kaboots"] += tricks == whole
    return counts


def _contracts(lines: Sequence[Line], side: Side, whole: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for hand in (line.hand for line in lines):
        made = (hand.tricks or 0) >= (hand.bid or 0)
        if hand.side == side:
            counts.update(contracts=1, contracts_made=made, side_kaboots=hand.tricks == whole)
        else:
            counts.update(defended=1, defeated=not made)
    return counts


def _runs(taken: Sequence[Score], side: Side) -> Counter[str]:
    """A run begins with a hand won. The next hand either carries it on or breaks it."""
    counts: Counter[str] = Counter()
    previous = None
    for tricks in taken:
        won = tricks.leader == side
        counts.update(trick_hands=1, hands_won=won, tricks=tricks.of(side))
        if previous == side:
            counts.update(on_run=1, run_kept=won)
        elif previous:
            counts.update(against_run=1, run_broken=won)
        previous = tricks.leader
    return counts


def figures(stored: Mapping[str, int]) -> dict[str, Any]:
    """Each figure with the hands that it rests on. One that rests on none is None."""
    counts = Counter(stored)

    def share(part: int, hands: int) -> dict[str, int] | None:
        return {"count": part, "hands": hands} if hands else None

    def average(total: int, hands: int) -> dict[str, float] | None:
        return {"average": round(total / hands, 1), "hands": hands} if hands else None

    bids = sum(counts[f"bid_{bid}"] for bid in BIDS)
    made = sum(counts[f"made_{bid}"] for bid in BIDS)
    return {
        "hands": counts["hands"],
        "bids_made": share(made, bids),
        "bids_by_level": [
            {"bid": bid, "count": counts[f"made_{bid}"], "hands": counts[f"bid_{bid}"]}
            for bid in BIDS
            if counts[f"bid_{bid}"]
        ],
        "average_bid": average(sum(bid * counts[f"bid_{bid}"] for bid in BIDS), bids),
        "overtricks": average(counts["overtricks"], made),
        "kaboots": share(counts["kaboots"], bids),
        "side_contracts_made": share(counts["contracts_made"], counts["contracts"]),
        "side_kaboots": share(counts["side_kaboots"], counts["contracts"]),
        "contracts_defeated": share(counts["defeated"], counts["defended"]),
        "hands_won": share(counts["hands_won"], counts["trick_hands"]),
        "average_tricks": average(counts["tricks"], counts["trick_hands"]),
        "runs_kept": share(counts["run_kept"], counts["on_run"]),
        "runs_broken": share(counts["run_broken"], counts["against_run"]),
    }
