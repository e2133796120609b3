"""Ranks and places, who is still active, and what has moved since the latest night began."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from django.utils import timezone

from rankings.computed.entries import TEAM_MATCHES
from rankings.models import Ledger, PlayerRating, TeamRating
from rankings.ratings import PROVISIONAL_MATCHES, Rating, team_rating
from rankings.selectors.nights import night_began

K = TypeVar("K")
V = TypeVar("V", int, tuple[bool, bool, int])
_COLUMNS = (
    *("rating", "uncertainty", "provisional", "active"),
    *("rank", "moved", "place", "places_moved", "change"),
)
_READ = ("pk", "played", "last_played", *_COLUMNS)
_LONGEST_NIGHT = 2000  # matches
_DAY = 24 * 3600


class Line(NamedTuple):
    rating: Rating
    active: bool
    new_team: bool = False
    """A pair's few matches together are no reason for it to lead."""

    @property
    def precedence(self) -> tuple[bool, bool, int]:
        return self.active, not self.new_team, self.rating.value


def rank(ledger: Ledger) -> None:
    """Bring the ledger's ranks and its teams' ratings into line with its players' ratings."""
    players = {row[0]: row[1:] for row in ledger.players.values_list("player", *_READ)}
    teams = {row[:2]: row[2:] for row in ledger.teams.values_list("first", "second", *_READ)}
    # Counted back from the latest match, so that a club's summer break does not empty its board.
    latest = min(max((row[2] for row in players.values()), default=0), timezone.now().timestamp())
    since = latest - ledger.inactive_after_days * _DAY
    now = {player: Line(Rating(*row[3:6]), row[2] >= since) for player, row in players.items()}

    before, tonight = dict(now), Counter[object]()
    for moves in _latest_night(ledger):
        for player, was, *_rest in moves:
            before[player] = now[player]._replace(rating=now[player].rating._replace(value=was))
            tonight[player] += 1
        tonight.update(tuple(sorted((moves[seat][0], moves[seat + 2][0]))) for seat in (0, 1))

    regulars = {player for player, row in players.items() if row[1] > tonight[player]}
    _store(PlayerRating, players, _lines(now, before, regulars))

    teams_now, teams_before = {}, {}
    for pair, (_pk, played, last_played, *_rest) in teams.items():
        teams_now[pair] = _team(now, pair, played, last_played >= since)
        teams_before[pair] = _team(before, pair, played - tonight[pair], last_played >= since)
    listed = {pair for pair, row in teams.items() if row[1] - tonight[pair] >= TEAM_MATCHES}
    _store(TeamRating, teams, _lines(teams_now, teams_before, listed))


def _team(players: Mapping[int, Line], pair: Sequence[int], together: int, active: bool) -> Line:
    new = together < PROVISIONAL_MATCHES
    rating = team_rating(players[pair[0]].rating, players[pair[1]].rating)
    return Line(rating._replace(provisional=new), active, new)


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
    now: Mapping[K, Line], before: Mapping[K, Line], listed_before: set[K]
) -> dict[K, tuple[object, ...]]:
    def order(by: Callable[[Line], V]) -> dict[K, tuple[int, int | None]]:
        """Each one's position, and how many it has gained."""
        new = shared_ranks([by(line) for line in now.values()])
        old = shared_ranks([by(before[key]) for key in listed_before])
        positions = {key: new[by(line)] for key, line in now.items()}
        return {
            key: (position, old[by(before[key])] - position if key in listed_before else None)
            for key, position in positions.items()
        }

    ranks, places = order(lambda line: line.rating.value), order(lambda line: line.precedence)
    return {
        key: (*rating, active, *ranks[key], *places[key], rating.value - before[key].rating.value)
        for key, (rating, active, _new) in now.items()
    }


def shared_ranks(values: Sequence[V]) -> dict[V, int]:
    """The rank of each value, highest first. Equals share one: 1, 2, 2, 4."""
    ranks: dict[V, int] = {}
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
    changed = [(*line, stored[key][0]) for key, line in lines.items() if line != stored[key][3:]]
    if changed:
        with connection.cursor() as cursor:
            sql = f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s"
            cursor.executemany(sql, changed)
