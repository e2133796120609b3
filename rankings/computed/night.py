"""The night's table: who has won most since the group sat down."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from clubs.topics import club_topic
from core.jobs.snapshots import ComputedTable
from rankings.selectors.nights import Night, latest_night
from scoring.models import SEAT_FIELDS, Match, Snapshot
from scoring.rules import GAMES, other, side_of


def tally(matches: Iterable[Match]) -> dict[str, Any]:
    """By wins, and then by the difference in each game, the most played game first."""
    counts: Counter[str] = Counter()
    played: Counter[int] = Counter()
    won: Counter[int] = Counter()
    differences: dict[int, Counter[str]] = defaultdict(Counter)
    for match in matches:
        counts[match.game] += 1
        for seat, player in enumerate(match.player_ids):
            if player:
                side, totals = side_of(seat), match.totals
                played[player] += 1
                won[player] += match.winner == side
                differences[player][match.game] += totals.of(side) - totals.of(other(side))
    games = sorted((game for game in GAMES if game in counts), key=lambda game: -counts[game])
    merit = {player: [won[player], *(differences[player][g] for g in games)] for player in played}
    order = sorted(sorted(played), key=merit.__getitem__, reverse=True)
    places: dict[tuple[int, ...], int] = {}
    rows = [
        {
            "rank": places.setdefault(tuple(merit[player]), place),
            "player": player,
            "played": played[player],
            "won": won[player],
            "difference": differences[player][games[0]],
            "differences": dict(differences[player]),
        }
        for place, player in enumerate(order, start=1)
    ]
    return {"games": games, "rows": rows}


def table_of(night: Night | None) -> dict[str, Any]:
    facts = (*SEAT_FIELDS, "club", "game", "winner", "total_a", "total_b")
    matches = night.matches.settled().only(*facts).iterator() if night else ()
    return tally(matches) | {"span": span_of(night)}


def span_of(night: Night | None) -> list[float]:
    return [night.began.timestamp(), night.latest.timestamp()] if night else []


NIGHT = ComputedTable[Snapshot](
    "night",
    lambda snapshot: table_of(latest_night(snapshot.club)),
    lambda snapshot: [club_topic(snapshot.club_id)],
)
