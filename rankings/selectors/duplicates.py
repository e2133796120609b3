"""Telling which rows of a file the club already has, so that no match is imported twice."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from clubs.models import Club
from clubs.spreadsheets import ResultRow
from clubs.spreadsheets.names import player_key
from scoring.models import SEAT_FIELDS, Change, Match, as_side
from scoring.rules import Result, Score, Side

_PREFIX = "import:"
_Meeting = tuple[date, tuple[int, ...], tuple[int, ...]]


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


@dataclass(frozen=True)
class Correction:
    """A row with the date and the players of a stored match, but another result."""

    row: ResultRow
    fingerprint: str
    match_id: str
    revision: int
    stored: Score
    """In the order of the row's sides."""
    result: Result
    """The row's, in the order of the match's sides."""


class _Stored(NamedTuple):
    public_id: str
    revision: int
    at: float
    by_hands: bool
    first_side: tuple[int, ...]
    result: Result


def sort_rows(
    club: Club, game: str, rows: Sequence[ResultRow], player_id: Callable[[str], int | None]
) -> tuple[list[tuple[ResultRow, str]], list[Correction]]:
    """The rows that are not yet matches, with their fingerprints, and those that may correct one.

    A match answers for one row. A row is known by its fingerprint, whatever has since become of
    its match or its players. Failing that it is known by a match on the same day (at the same
    time, if it gives one) with the same sides and result, as when an export comes home.
    """
    unknown, answered = _by_fingerprint(club, game, rows)
    if not unknown:
        return [], []
    zone = club.zone
    played = _played(club, game, [row.played_at(zone) for row, _mark in unknown], answered)
    new, alike = [], []
    for row, mark in unknown:
        when = row.played_at(zone).astimezone(zone).replace(microsecond=0)
        a, b = (_side(map(player_id, side)) for side in (row.side_a, row.side_b))
        stored = played.get((when.date(), min(a, b), max(a, b)), [])
        same = (each for each in _at_its_time(stored, row, when) if _agrees(each, row, a))
        if match := next(same, None):
            stored.remove(match)
        else:
            new.append((row, mark))
            alike += [(row, mark, when, a, stored)] if stored else []
    # Only now is it known which matches no row agrees with.
    corrections = []
    for row, mark, when, a, stored in alike:
        typed = (each for each in _at_its_time(stored, row, when) if not each.by_hands)
        if match := next(typed, None):
            stored.remove(match)
            was, now = (_turned(each, match, a) for each in (match.result, _result(row)))
            corrections.append(
                Correction(row, mark, match.public_id, match.revision, was.totals, now)
            )
    return new, corrections


def played_another_day(
    club: Club, game: str, rows: Sequence[ResultRow], player_id: Callable[[str], int | None]
) -> Iterator[tuple[ResultRow, date]]:
    """The rows with no date of their own whose sides and scores some stored match has."""
    undated = [row for row in rows if row.has_scores and not row.dated]
    first = undated and club.matches.order_by("played_at").first()
    if not first:
        return
    by_sides: dict[Hashable, list[tuple[date, _Stored]]] = defaultdict(list)
    for (day, *sides), stored in _played(
        club, game, [first.played_at, timezone.now()], set()
    ).items():
        by_sides[*sides] += [(day, each) for each in stored]
    for row in undated:
        a, b = (_side(map(player_id, side)) for side in (row.side_a, row.side_b))
        days = (day for day, each in by_sides[min(a, b), max(a, b)] if _agrees(each, row, a))
        if other := next((day for day in days if day != row.day), None):
            yield row, other


def _by_fingerprint(
    club: Club, game: str, rows: Sequence[ResultRow]
) -> tuple[list[tuple[ResultRow, str]], set[int]]:
    """The rows that no earlier import had, and the matches that the other rows became."""
    imported = defaultdict(list)
    for client_id, match in imports_into(club).values_list("client_id", "match").iterator():
        imported[client_id].append(match)
    unknown, answered = [], set[int]()
    for row in rows:
        matches = imported.get(mark := fingerprint(row, game), [])
        # A match whose score was replaced has the fingerprints of two rows.
        while matches and matches[-1] in answered:
            matches.pop()
        if matches:
            answered.add(matches.pop())
        else:
            unknown.append((row, mark))
    return unknown, answered


def _played(
    club: Club, game: str, around: Sequence[datetime], answered: set[int]
) -> dict[_Meeting, list[_Stored]]:
    """The club's matches in order of play, by their day and their sides."""
    day, zone = timedelta(days=1), club.zone
    matches = Match.objects.settled().filter(
        club=club, game=game, played_at__range=(min(around) - day, max(around) + day)
    )
    columns = ("pk", "public_id", "revision", "played_at", "event", "hand_count", "winner")
    rows = matches.order_by("played_at", "pk").values_list(
        *columns, "total_a", "total_b", *SEAT_FIELDS
    )
    played: dict[_Meeting, list[_Stored]] = defaultdict(list)
    for pk, public_id, revision, at, event, hands, winner, *figures in rows.iterator():
        totals, seats = Score(*figures[:2]), figures[2:]
        if pk not in answered and all(seats):
            when = at.astimezone(zone).replace(microsecond=0)
            a, b = _side(seats[0::2]), _side(seats[1::2])
            result, by_hands = Result(totals, as_side(winner)), bool(event or hands)
            stored = _Stored(public_id, revision, when.timestamp(), by_hands, a, result)
            played[when.date(), min(a, b), max(a, b)].append(stored)
    return played


def _side(players: Iterable[int | None]) -> tuple[int, ...]:
    return tuple(sorted(player or 0 for player in players))


def _at_its_time(stored: list[_Stored], row: ResultRow, when: datetime) -> Iterator[_Stored]:
    return (each for each in stored if row.clock is None or each.at == when.timestamp())


def _result(row: ResultRow) -> Result:
    return Result(Score(row.score_a, row.score_b), row.winner)


def _turned(result: Result, match: _Stored, first_side: tuple[int, ...]) -> Result:
    """From the order in which a row has the sides to the match's order, or back."""
    if first_side == match.first_side:
        return result
    winner: Side | None = result.winner and ("b" if result.winner == "a" else "a")
    return Result(Score(result.totals.b, result.totals.a), winner)


def _agrees(match: _Stored, row: ResultRow, first_side: tuple[int, ...]) -> bool:
    """A row that says only who won agrees with any score."""
    stored = _turned(match.result, match, first_side)
    return stored == _result(row) or (not row.has_scores and stored.winner == row.winner)
