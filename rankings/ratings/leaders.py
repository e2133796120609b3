"""The fairest way to seat those present."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from core.errors import Invalid
from core.errors import gettext_noop as _
from rankings.ratings.scale import Rating, chance

# Tables trade players only with those this near in strength, which keeps a large room quick.
REACH = 6

# A rating's value and its player's id, so that sorting is by strength and always the same.
_Player = tuple[int, int]


class Table(NamedTuple):
    a: tuple[int, int]
    b: tuple[int, int]
    chance_a: float


class Seating(NamedTuple):
    tables: list[Table]
    sitting_out: list[int]


def partnerships(players: Mapping[int, Rating]) -> list[Table]:
    """The three ways that four players can pair up, the fairest first."""
    if len(players) != 4:
        raise Invalid(_("A table seats four players, not %(count)s."), count=len(players))
    w, x, y, z = players
    tables = [
        Table(a, b, chance((players[a[0]], players[a[1]]), (players[b[0]], players[b[1]])))
        for a, b in (((w, x), (y, z)), ((w, y), (x, z)), ((w, z), (x, y)))
    ]
    return sorted(tables, key=lambda table: abs(table.chance_a - 0.5))


def fair_tables(players: Mapping[int, Rating]) -> Seating:
    """Seat players so that every match is as even as can be found.

    Those left over are the last in `players`: choosing them by rating would bench the same people
    every time. The seating is the best possible for one or two tables. With more, tables trade
    players two at a time until no trade helps.
    """
    if len(players) < 4:
        raise Invalid(_("A table seats four players, not %(count)s."), count=len(players))
    ids = list(players)
    seats = len(ids) - len(ids) % 4
    ranked = sorted(((players[player].value, player) for player in ids[:seats]), reverse=True)
    groups = [ranked[first : first + 4] for first in range(0, seats, 4)]
    while _trade(groups):
        pass
    tables = [
        partnerships({player: players[player] for _value, player in group})[0] for group in groups
    ]
    return Seating(tables, sitting_out=ids[seats:])


def _trade(groups: list[list[_Player]]) -> bool:
    """Reseat each pair of nearby tables in the best way. Says whether anyone moved."""
    moved = False
    for i in range(len(groups)):
        for j in range(i + 1, min(i + 1 + REACH, len(groups))):
            now = _unfairness([groups[i], groups[j]])
            if now == 0:
                continue
            best = min(_splits(groups[i] + groups[j]), key=_unfairness)
            if _unfairness(best) < now:
                groups[i], groups[j] = best
                moved = True
    return moved


def _splits(eight: list[_Player]) -> Iterable[tuple[list[_Player], list[_Player]]]:
    top, *rest = sorted(eight, reverse=True)
    for three in combinations(rest, 3):
        yield [top, *three], [player for player in rest if player not in three]


def _unfairness(groups: Iterable[list[_Player]]) -> int:
    # Of four players in order, the strongest with the weakest is always the most even match.
    return sum((w[0] + z[0] - x[0] - y[0]) ** 2 for w, x, y, z in groups)
