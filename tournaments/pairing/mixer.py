"""Changing partners: a whist design while the field allows one, the fewest repeats otherwise."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, combinations, pairwise, product

from tournaments.tiebreaks import Bye, Pairing, Round

from .matching import Pair, cheapest_pairs
from .round_robin import berger_round

Table = list[int]  # two partners, then the two who oppose them
_SMALLEST_SECTION = 64


def mixer_cycle(size: int) -> int:
    """The rounds after which everyone has sat out equally often."""
    return size if size % 4 else size - 1


def pair_mixer(players: Sequence[int], rounds: Sequence[Round]) -> Round:
    """The next round for the players present, given in seed order."""
    design = [
        [[players[seat] for seat in table] for table in tables]
        for tables in _whist_design(len(players))
    ]
    on_course = design and all(
        _sides(p.entries for p in round_.pairings) == _sides(design[index % len(design)])
        for index, round_ in enumerate(rounds)
    )
    tables = design[len(rounds) % len(design)] if on_course else _Mixer(players, rounds).tables()
    seated = {player for table in tables for player in table}
    return Round(
        tuple(Pairing(tuple(table[:2]), tuple(table[2:])) for table in tables),
        tuple(Bye(player) for player in players if player not in seated),
    )


def _sides(tables: Iterable[Sequence[int]]) -> set[frozenset[frozenset[int]]]:
    return {frozenset((frozenset(table[:2]), frozenset(table[2:]))) for table in tables}


@cache
def _whist_design(size: int) -> list[list[Table]]:
    text = files(__package__).joinpath("whist_designs.json").read_text(encoding="utf-8")
    design = json.loads(text)["designs"].get(str(size))
    if design is None:
        return []
    if "schedule" in design:
        return [[a + b for a, b in tables] for tables in design["schedule"]]
    fixed, modulus = design["fixed_player"], design["modulus"]
    return [
        [[p if p == fixed else (p + turn) % modulus for p in a + b] for a, b in design["starter"]]
        for turn in range(design["rounds"])
    ]


class _Mixer:
    def __init__(self, players: Sequence[int], rounds: Sequence[Round]) -> None:
        self.players = players
        self.index = len(rounds)
        self.circle = {
            (players[min(seeds) - 1], players[max(seeds) - 1])
            for seeds in berger_round(len(players), self.index)
        }
        self.played: Counter[int] = Counter()
        self.partnered: Counter[Pair] = Counter()
        self.opposed: Counter[Pair] = Counter()
        for pairing in (pairing for round_ in rounds for pairing in round_.pairings):
            self.played.update(pairing.entries)
            for one, other in (pairing.a, pairing.b):
                self.partnered.update([(one, other), (other, one)])
            self.opposed.update(product(pairing.a, pairing.b))
            self.opposed.update(product(pairing.b, pairing.a))

    def tables(self) -> list[Table]:
        return [table for section in self._sections() for table in self._tables(section)]

    def _sections(self) -> list[Sequence[int]]:
        """A large field in parts, since the time to match it grows with the square of its size.

        Two partners have opposed at most four players a round. So in a part of this size each side
        is new to half of the others, and it can be seated with no repeat (Dirac's theorem).
        """
        least = max(_SMALLEST_SECTION, 16 * self.index + 4)
        if len(self.players) < 2 * least:
            return [self.players]
        resting = sorted(self.players, key=lambda p: -self.played[p])[: len(self.players) % 4]
        whole_sides = (side for side in sorted(self.circle) if not set(side) & set(resting))
        order = dict.fromkeys([*chain(*whole_sides), *self.players])
        players = [player for player in order if player not in resting] + resting
        cuts = [*range(0, len(players) - least + 1, least), len(players)]
        return [players[start:end] for start, end in pairwise(cuts)]

    def _tables(self, players: Sequence[int]) -> list[Table]:
        sides = self._partners(players)
        edges = [
            (i, j, self._repeats([*sides[i], *sides[j]])[1])
            for i, j in combinations(range(len(sides)), 2)
        ]
        tables = [[*sides[i], *sides[j]] for i, j in cheapest_pairs(len(sides), edges)]
        # Where the circle of partners fits the field, leaving it would cost repeats later on.
        trading = set(sides) != self.circle
        while trading:
            trading = sum(self._trade(one, other) for one, other in combinations(tables, 2)) > 0
        return tables

    def _partners(self, players: Sequence[int]) -> list[Pair]:
        """Choose partners and sit-outs together: an extra node stands for each sit-out."""
        size = len(players)
        edges = [
            (
                i,
                j,
                size * self.partnered[players[i], players[j]]
                + ((players[i], players[j]) not in self.circle),
            )
            for i, j in combinations(range(size), 2)
        ]
        fairness = size * size * (self.index + 1)
        edges += [
            (i, size + bench, fairness * (self.index - self.played[players[i]]))
            for i, bench in product(range(size), range(size % 4))
        ]
        pairs = cheapest_pairs(size + size % 4, edges)
        return [(players[i], players[j]) for i, j in pairs if j < size]

    def _repeats(self, *tables: Table) -> tuple[int, int]:
        partners = opponents = 0
        for a, b, c, d in tables:
            partners += self.partnered[a, b] + self.partnered[c, d]
            opponents += sum(self.opposed[pair] ** 2 for pair in ((a, c), (a, d), (b, c), (b, d)))
        return partners, opponents

    def _trade(self, one: Table, other: Table) -> bool:
        """Swap two players between the tables if that means fewer repeats."""
        before = self._repeats(one, other)
        if before == (0, 0):
            return False
        for i, j in product(range(4), repeat=2):
            one[i], other[j] = other[j], one[i]
            if self._repeats(one, other) < before:
                return True
            one[i], other[j] = other[j], one[i]
        return False
