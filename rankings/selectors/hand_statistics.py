"""What only hand-by-hand scoring can tell about a player."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from scoring.rules import SEATS, part_of
from scoring.selectors.sheets import Sheet

Counts = dict[str, int]
"""Plain counts, so that a career's are the sum of its matches'."""


def count_hands(sheet: Sheet) -> list[Counts]:
    """By seat. Each game's statistics.py counts what it has of those that `figures` reads."""
    count = part_of(sheet.match.game, "statistics", "count_hands")
    hands = [line.hand for line in sheet.replay.lines if line.counted and line.hand.was_played]
    return [dict(Counter(hands=len(hands)) + count(sheet.rules, hands, seat)) for seat in SEATS]


def figures(stored: Mapping[str, int]) -> dict[str, Any]:
    """Each figure with the hands that it rests on. One that rests on none is None."""
    # An empty Counter that is updated with True keeps it as it is.
    counts = Counter({name: int(count) for name, count in stored.items()})

    def share(part: int, hands: int) -> dict[str, int] | None:
        return {"count": part, "hands": hands} if hands else None

    def average(total: int, hands: int) -> dict[str, float] | None:
        return {"average": round(total / hands, 1), "hands": hands} if hands else None

    levels = sorted(int(name.removeprefix("bid_")) for name in counts if name.startswith("bid_"))
    by_side = counts["contracts"] + counts["defended"]
    bids = sum(counts[f"bid_{bid}"] for bid in levels)
    made = sum(counts[f"made_{bid}"] for bid in levels)
    return {
        "hands": counts["hands"],
        "bids_made": share(made, bids),
        "bids_by_level": [
            {"bid": bid, "count": counts[f"made_{bid}"], "hands": counts[f"bid_{bid}"]}
            for bid in levels
        ],
        "average_bid": average(sum(bid * counts[f"bid_{bid}"] for bid in levels), bids),
        "best_bid_made": max((bid for bid in levels if counts[f"made_{bid}"]), default=None),
        # Only a contract records its tricks. A player who bids alone just makes it or fails.
        "overtricks": average(counts["overtricks"], made) if by_side else None,
        "kaboots": share(counts["kaboots"], bids) if by_side else None,
        "side_contracts_made": share(counts["contracts_made"], counts["contracts"]),
        "side_kaboots": share(counts["side_kaboots"], counts["contracts"]),
        "contracts_defeated": share(counts["defeated"], counts["defended"]),
        "hands_won": share(counts["hands_won"], counts["trick_hands"]),
        "average_tricks": average(counts["tricks"], counts["trick_hands"]),
        "runs_kept": share(counts["run_kept"], counts["on_run"]),
        "runs_broken": share(counts["run_broken"], counts["against_run"]),
    }
