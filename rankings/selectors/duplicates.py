"""Telling which rows of a file the club already has, so that no match is imported twice."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import date, datetime, timedelta

from django.db.models import QuerySet

from clubs.models import Club
from clubs.spreadsheets import ResultRow
from clubs.spreadsheets.names import player_key
from scoring.models import SEAT_FIELDS, Change, Match

_PREFIX = "import:"


def imports_into(club: Club) -> QuerySet[Change]:
    return Change.objects.filter(club=club, client_id__startswith=_PREFIX)


def fingerprint(row: ResultRow, game: str) -> str:
    """The row as the file has it. It is kept as the `client_id` of the match's first change."""
    sides = sorted(
        (sorted(map(player_key, names)), score, row.winner == side)
        for side, names, score in (("a", row.side_a, row.score_a), ("b", row.side_b, row.score_b))
    )
    text = f"{game}|{row.day}|{row.clock}|{sides}"
    return _PREFIX + hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def new_rows(
    club: Club, game: str, rows: Sequence[ResultRow], player_id: Callable[[str], int | None]
) -> list[tuple[ResultRow, str]]:
    """The rows that are not yet matches, with their fingerprints. A match answers for one row.

    A row is known by its fingerprint, whatever has since become of its match or its players.
    Failing that it is known by a match on the same day (at the same time, if it gives one) with
    the same sides and totals, as when an export comes home.
    """
    imported = defaultdict(list)
    for client_id, match in imports_into(club).values_list("client_id", "match").iterator():
        imported[client_id].append(match)
    unknown, answered = [], set()
    for row in rows:
        if imported.get(mark := fingerprint(row, game)):
            answered.add(imported[mark].pop())
        else:
            unknown.append((row, mark))
    if not unknown:
        return []

    zone = club.zone
    played = _played(club, game, [row.played_at(zone) for row, _mark in unknown], answered)
    new = []
    for row, mark in unknown:
        when = row.played_at(zone).astimezone(zone).replace(microsecond=0)
        seats = [
            player_id(name) for pair in zip(row.side_a, row.side_b, strict=True) for name in pair
        ]
        times = played.get(_key(when.date(), seats, row.score_a, row.score_b, row.winner), [])
        if times and row.clock is None:
            times.pop()
        elif when.timestamp() in times:
            times.remove(when.timestamp())
        else:
            new.append((row, mark))
    return new


def _played(
    club: Club, game: str, around: Sequence[datetime], answered: set[int]
) -> dict[Hashable, list[float]]:
    """The times of the club's matches, to the second, by what a row could say of them."""
    day, zone = timedelta(days=1), club.zone
    matches = Match.objects.settled().filter(
        club=club, game=game, played_at__range=(min(around) - day, max(around) + day)
    )
    columns = matches.values_list("pk", "played_at", "total_a", "total_b", "winner", *SEAT_FIELDS)
    played = defaultdict(list)
    for pk, played_at, total_a, total_b, winner, *seats in columns.iterator():
        if pk not in answered and all(seats):
            when = played_at.astimezone(zone).replace(microsecond=0)
            played[_key(when.date(), seats, total_a, total_b, winner)].append(when.timestamp())
    return played


def _key(
    day: date, seats: Sequence[int | None], total_a: int, total_b: int, winner: str | None
) -> Hashable:
    """The same whichever side, and whichever partner, is written first."""
    ids = [player or 0 for player in seats]
    a, b = (
        (*sorted(ids[0::2]), total_a, winner == "a"),
        (*sorted(ids[1::2]), total_b, winner == "b"),
    )
    return (day, *min(a, b), *max(a, b))
