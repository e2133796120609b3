"""Rounds as plain values, for the API and for exports, which may list tens of thousands of tables.

Nearly all of those are single matches that have been settled, and need no model to be made.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q

from clubs.models import partnership
from scoring.rules import Score
from tournaments.models import Pairing, Round, Tournament
from tournaments.pairing import Format
from tournaments.selectors.entries import Entries, listed_entries
from tournaments.selectors.rounds import Resting, RoundView, Table, TableState, views_of

_SETTLED = Q(best_of=1, waits_for="", match__confirmed=True, match__deleted_at=None)
_COLUMNS = (
    *("round", "ahead", "table", "pk", "a", "a2", "b", "b2", "slot", "starts_at", "venue"),
    *(f"match__{name}" for name in ("public_id", "revision", "total_a", "total_b")),
    *("match__winner", "match__walkover"),
)
_WINS = {"a": Score(1, 0), "b": Score(0, 1), "": Score(0, 0)}


class Names(NamedTuple):
    a: str
    b: str


@dataclass(slots=True)
class TableSummary:
    order: tuple[int, int, int]
    round: int
    table: int
    a: tuple[int, ...]
    b: tuple[int, ...]
    names: Names
    called: bool
    slot: str
    starts_at: datetime | None
    venue: str
    match: str | None
    revision: int | None
    totals: Score | None
    winner: str | None
    walkover: str
    wins: Score
    matches: list[str]
    best_of: int = 1
    state: TableState = TableState.CONFIRMED
    whole: Table | None = None
    """None only for a single match that has been settled."""


@dataclass(frozen=True)
class RoundSummary:
    round: Round
    tables: list[TableSummary]
    byes: list[Resting]
    rematches: Sequence[tuple[int, int, int]] = ()
    """The `order` of each table whose sides have met before in a Swiss."""


def table_summary(table: Table) -> TableSummary:
    pairing, match, result = table.pairing, table.match, table.result
    return TableSummary(
        order=_order(table),
        round=pairing.round.number,
        table=table.number,
        a=pairing.side_a,
        b=pairing.side_b,
        names=Names(table.name_a, table.name_b),
        called=bool(table.callers),
        slot=pairing.slot,
        starts_at=pairing.when,
        venue=pairing.where,
        match=match.public_id if match else None,
        revision=match.revision if match else None,
        totals=match.totals if match else None,
        winner=result.winner if result else None,
        walkover=match.walkover if match else "",
        wins=Score(*table.series.wins),
        matches=[each.public_id for each in table.matches],
        best_of=pairing.best_of,
        state=table.state,
        whole=table,
    )


def round_summary(view: RoundView) -> RoundSummary:
    tables = [table_summary(table) for table in view.tables]
    return RoundSummary(view.round, tables, view.byes, [_order(t) for t in view.rematches])


def round_summaries(tournament: Tournament, *, insider: bool) -> list[RoundSummary]:
    """Every published round, in order."""
    rounds = list(tournament.rounds.published())
    entries = listed_entries(tournament, insider=insider)
    # A Swiss has few rounds, and its rematches are found from whole tables.
    settled = {} if tournament.format == Format.SWISS else _settled(tournament, rounds, entries)
    # By their ids, since one that is confirmed between the two queries must be in just one.
    known = {table.order[2] for tables in settled.values() for table in tables}
    everyone = Pairing.objects.filter(round__in=rounds).values_list("pk", flat=True)
    rest = Q(pk__in=set(everyone) - known) if known else Q()
    summaries = [round_summary(view) for view in views_of(tournament, rounds, entries, rest)]
    for summary in summaries:
        summary.tables.extend(settled.get(summary.round.pk, ()))
        summary.tables.sort(key=attrgetter("order"))
    return summaries


def _order(table: Table) -> tuple[int, int, int]:
    return table.pairing.ahead, table.pairing.table, table.pairing.pk


def _settled(
    tournament: Tournament, rounds: Sequence[Round], entries: Entries
) -> dict[int, list[TableSummary]]:
    @cache
    def side(*given: int | None) -> tuple[tuple[int, ...], str, bool] | None:
        ids = tuple(pk for pk in given if pk)
        if not all(pk in entries for pk in ids):
            return None
        called = any(entries[pk].called_at for pk in ids)
        return ids, partnership([entries[pk].name for pk in ids]), called

    usual = {round_.pk: (round_.number, round_.starts_at, round_.where) for round_ in rounds}
    tables = defaultdict(list)
    for row in Pairing.objects.filter(_SETTLED, round__in=rounds).values_list(*_COLUMNS):
        round_id, order, (slot, starts_at, venue) = row[0], row[1:4], row[8:11]
        match, revision, total_a, total_b, winner, walkover = row[11:]
        number, day, place = usual[round_id]
        if (a := side(*row[4:6])) and (b := side(*row[6:8])):
            summary = TableSummary(
                order=order,
                round=number,
                table=row[2],
                a=a[0],
                b=b[0],
                names=Names(a[1], b[1]),
                called=a[2] or b[2],
                slot=slot,
                starts_at=starts_at or day,
                venue=tournament.shown(venue) or place,
                match=match,
                revision=revision,
                totals=Score(total_a, total_b),
                winner=winner or None,
                walkover=walkover,
                wins=_WINS[winner],
                matches=[match],
            )
            tables[round_id].append(summary)
    return tables
