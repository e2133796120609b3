"""Ranks, and how they have moved since the latest night began."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.db import connection

from rankings.computed.entries import TEAM_MATCHES
from rankings.models import Ledger, PlayerRating, TeamRating
from rankings.ratings import PROVISIONAL_MATCHES, Rating, team_rating
from rankings.selectors.night import night_began

K = TypeVar("K")
_COLUMNS = ("rating", "uncertainty", "provisional", "rank", "moved", "change")
_LONGEST_NIGHT = 2000  # matches


def rank(ledger: Ledger) -> None:
    """Bring the ledger's ranks and its teams' ratings into line with its players' ratings."""
    players = {
        row[0]: row[1:] for row in ledger.players.values_list("player", "pk", "played", *_COLUMNS)
    }
    teams = {
        row[:2]: row[2:]
        for row in ledger.teams.values_list("first", "second", "pk", "played", *_COLUMNS)
    }
    now = {player: Rating(*row[2:5]) for player, row in players.items()}

    before, tonight = dict(now), Counter[object]()
    for moves in _latest_night(ledger):
        for player, was, _after in moves:
            before[player] = now[player]._replace(value=was)
            tonight[player] += 1
        tonight.update(tuple(sorted((moves[seat][0], moves[seat + 2][0]))) for seat in (0, 1))

    regulars = {player for player, row in players.items() if row[1] > tonight[player]}
    _store(PlayerRating, players, _lines(now, before, regulars))
    teams_now = {pair: _team(now[pair[0]], now[pair[1]], row[1]) for pair, row in teams.items()}
    teams_before = {pair: team_rating(before[pair[0]], before[pair[1]]) for pair in teams}
    listed = {pair for pair, row in teams.items() if row[1] - tonight[pair] >= TEAM_MATCHES}
    _store(TeamRating, teams, _lines(teams_now, teams_before, listed))


def _team(first: Rating, second: Rating, together: int) -> Rating:
    return team_rating(first, second)._replace(provisional=together < PROVISIONAL_MATCHES)


def _latest_night(ledger: Ledger) -> list[Any]:
    """Each of its matches' moves, the newest first."""
    latest = ledger.rated.order_by("-number")
    began = night_began(latest.values_list("played_at", flat=True)[:_LONGEST_NIGHT])
    if began is None:
        return []
    last = latest.values_list("number", flat=True)[0]
    rows = latest.filter(number__gt=last - _LONGEST_NIGHT, played_at__gte=began)
    return list(rows.values_list("moves", flat=True))


def _lines(
    now: Mapping[K, Rating], before: Mapping[K, Rating], listed_before: set[K]
) -> dict[K, tuple[object, ...]]:
    ranks = shared_ranks([rating.value for rating in now.values()])
    old_ranks = shared_ranks([before[key].value for key in listed_before])
    return {
        key: (
            *rating,
            ranks[rating.value],
            old_ranks[before[key].value] - ranks[rating.value] if key in listed_before else None,
            rating.value - before[key].value,
        )
        for key, rating in now.items()
    }


def shared_ranks(values: Sequence[int]) -> dict[int, int]:
    """The rank of each value, highest first. Equals share one: 1, 2, 2, 4."""
    ranks: dict[int, int] = {}
    for place, value in enumerate(sorted(values, reverse=True), start=1):
        ranks.setdefault(value, place)
    return ranks


def _store(
    model: type[PlayerRating | TeamRating],
    stored: Mapping[K, Sequence[Any]],
    lines: Mapping[K, Sequence[Any]],
) -> None:
    # One result can shift hundreds of ranks, and `bulk_update` builds a CASE for every value.
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(column)} = %s" for column in _COLUMNS)
    changed = [(*line, stored[key][0]) for key, line in lines.items() if line != stored[key][2:]]
    if changed:
        with connection.cursor() as cursor:
            sql = f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s"
            cursor.executemany(sql, changed)
