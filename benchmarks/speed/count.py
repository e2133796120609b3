"""Tarneeb and Tournament standings, counted from the rules with none of Kaboot's code."""

from collections import Counter, defaultdict
from random import Random
from typing import Any

TARGET = 41
Row = tuple[int, int, int, int, int, int]
"""Rank, wins, points, Buchholz less the lowest opponent, Buchholz, and difference."""


class Count:
    def __init__(self) -> None:
        self._wins: Counter[int] = Counter()
        self._difference: Counter[int] = Counter()
        self._opponents: dict[int, list[int]] = defaultdict(list)

    def deal_match(self, a: int, b: int, random: Random) -> list[dict[str, Any]]:
        """Random hands up to the winning one. The result is counted."""
        totals, hands = {"a": 0, "b": 0}, []
        while max(totals.values()) < TARGET:
            bidders, defenders = random.sample("ab", 2)
            bid = random.randint(7, 9)
            tricks = bid + random.randint(-1, 3)
            hands.append({"side": bidders, "bid": bid, "tricks": tricks})
            totals[bidders] += tricks if tricks >= bid else -bid
            totals[defenders] += 0 if tricks >= bid else 13 - tricks
        lead = totals["a"] - totals["b"]
        for entry, opponent, margin in ((a, b, lead), (b, a, -lead)):
            self._wins[entry] += margin > 0
            self._difference[entry] += margin
            self._opponents[entry].append(opponent)
        return hands

    def standings(self) -> dict[int, Row]:
        merits = {}
        for entry, opponents in self._opponents.items():
            faced = [2 * self._wins[opponent] for opponent in opponents]
            points, difference = 2 * self._wins[entry], self._difference[entry]
            merits[entry] = (points, sum(faced) - min(faced), sum(faced), difference)
        return {
            entry: (1 + sum(other > merit for other in merits.values()), self._wins[entry], *merit)
            for entry, merit in merits.items()
        }


def as_counted(row: dict[str, Any]) -> Row:
    """A row of the API's standings."""
    cut, buchholz, difference = (
        row["tiebreaks"][name] for name in ("buchholz_cut1", "buchholz", "difference")
    )
    return row["rank"], row["won"], row["points"], cut, buchholz, difference
