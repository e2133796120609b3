"""A stored tournament as the plain `Event` that pairing and standings work on."""

from collections import defaultdict
from dataclasses import asdict, replace
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import Any

from django.db.models import Case, QuerySet, Sum, When

from scoring.models import as_side
from tournaments import pairing as formats
from tournaments import tiebreaks as plain
from tournaments.models import (
    FIELD,
    Bye,
    EntryStatus,
    Pairing,
    Penalty,
    RulingKind,
    SeriesMatch,
    Skip,
    Tournament,
)

Facts = dict[str, Any]
"""An event as JSON: small enough to store with the standings that were computed from it."""

# The winner is null while the result does not count.
_RESULT = (
    Case(When(match__confirmed=True, match__deleted_at=None, then="match__winner")),
    *("match__total_a", "match__total_b", "match__walkover"),
)


def load_event(tournament: Tournament) -> formats.Event:
    """The published rounds with their confirmed results, read afresh."""
    return event_from(load_facts(tournament))


def load_facts(tournament: Tournament) -> Facts:
    rounds = _rounds(tournament)
    rulings = tournament.rulings.values_list("kind", "entry", "order", "level", "in_bracket")
    return {
        "settings": asdict(tournament.settings),
        "rounds": rounds,
        "entries": _entries(tournament, next_round=len(rounds) + 1),
        "rulings": list(rulings),
    }


def event_from(facts: Facts) -> formats.Event:
    given = facts["settings"]
    order = given["tiebreaks"]
    typed = {
        "format": formats.Format(given["format"]),
        "rank_by": plain.RankBy(given.get("rank_by", plain.RankBy.POINTS)),
        "points": plain.Points(**given["points"]),
        "tiebreaks": None if order is None else tuple(map(plain.Tiebreak, order)),
    }
    rulings = facts.get("rulings", ())
    ruled = {(kind, entry) for kind, entry, *_tie in rulings}
    entries = tuple(_entry(pk, out, away, rest, ruled) for pk, out, away, *rest in facts["entries"])
    rounds = tuple(
        plain.Round(
            _plain_pairings(pairings),
            tuple(plain.Bye(entry, plain.ByeKind(kind)) for entry, kind in byes),
            tuple(map(tuple, line_up)),
        )
        for pairings, byes, line_up in facts["rounds"]
    )
    on_ties = tuple(
        plain.TieRuling(tuple(order), tuple(level), in_bracket)
        for kind, _entry_id, order, level, in_bracket in rulings
        if kind == RulingKind.TIE
    )
    return formats.Event(formats.Settings(**given | typed), entries, rounds, on_ties)


def _entry(
    pk: int, out: bool, away: str, rest: list[Any], ruled: set[tuple[str, int]]
) -> formats.Entry:
    entry = formats.Entry(pk, "", out, plain.ByeKind(away) if away else None, *rest)
    disqualified, voided = (RulingKind.DISQUALIFIED, pk) in ruled, (RulingKind.VOIDED, pk) in ruled
    if disqualified or voided:
        return replace(entry, disqualified=disqualified, voided=voided)
    return entry


def _plain_pairings(stored: list[Any]) -> tuple[plain.Pairing, ...]:
    return tuple(
        plain.Pairing(tuple(a), tuple(b), result and _result(*result), slot)
        for a, b, slot, result in stored
    )


@lru_cache(8192)  # a large field has many of each
def _result(winner: str, total_a: int, total_b: int, walkover: object) -> plain.Result:
    return plain.Result(as_side(winner), (total_a, total_b), bool(walkover))


def _rounds(tournament: Tournament) -> list[Any]:
    published = tournament.rounds.published()
    line_ups = dict(published.values_list("pk", "line_up"))
    pairings = _pairings(Pairing.objects.filter(round__in=list(line_ups)))
    byes: dict[int, list[Any]] = defaultdict(list)
    resting = Bye.objects.filter(round__in=list(line_ups)).order_by("pk")
    for round_, entry, kind in resting.values_list("round", "entry", "kind"):
        byes[round_].append((entry, kind))
    return [(pairings[pk], byes[pk], line_up) for pk, line_up in line_ups.items()]


def _pairings(tables: QuerySet[Pairing]) -> dict[int, list[Any]]:
    """By round. A table's result is that of its one match, or of its series."""
    columns = "pk", "round", "a", "a2", "b", "b2", "slot", "best_of"
    rows = tables.order_by("pk").values_list(*columns, *_RESULT)
    of_series = cache(partial(_series_results, tables))
    pairings: dict[int, list[Any]] = defaultdict(list)
    for pk, round_, a, a2, b, b2, slot, best_of, winner, total_a, total_b, walkover in rows:
        if best_of > 1:
            result = of_series().get(pk)
        else:
            result = None if winner is None else (winner, total_a, total_b, bool(walkover))
        pairings[round_].append(((a, a2) if a2 else (a,), (b, b2) if b2 else (b,), slot, result))
    return pairings


def _series_results(tables: QuerySet[Pairing]) -> dict[int, tuple[str, int, int, bool]]:
    links = SeriesMatch.objects.filter(pairing__in=tables.filter(best_of__gt=1))
    terms = "pairing", "pairing__slot", "pairing__best_of", "pairing__last_match"
    rows = links.order_by("pairing", "number").values_list(*terms, *_RESULT)
    found: dict[int, tuple[str, int, int, bool]] = {}
    for (pk, slot, best_of, last), own in groupby(rows, lambda row: row[:4]):
        results = (None if row[4] is None else _result(*row[4:]) for row in own)
        if end := formats.play_series(results, best_of, last=last, needs_winner=bool(slot)).result:
            found[pk] = (end.winner or "", *end.totals, end.walkover)
    return found


def _entries(tournament: Tournament, *, next_round: int) -> list[Any]:
    """An entry that has yet to check in is left out of the pairing, as one that withdrew is."""
    skips = Skip.objects.filter(entry__tournament=tournament, number=next_round)
    away = dict(skips.values_list("entry", "kind"))
    penalties = Penalty.objects.filter(entry__tournament=tournament).values_list("entry")
    taken_off = dict(penalties.annotate(total=Sum("points")))
    field = tournament.entries.filter(status__in=FIELD).order_by("seed", "pk")
    return [
        (
            pk,
            status == EntryStatus.WITHDRAWN or (tournament.check_in and not checked_in),
            away.get(pk, ""),
            taken_off.get(pk, 0),
            tournament.check_in and not checked_in,
            group,
        )
        for pk, status, checked_in, group in field.values_list(
            "pk", "status", "checked_in", "group"
        )
    ]
