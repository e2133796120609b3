"""Matches that wait for a table, and giving each the first one that comes free."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from scoring.models import Status
from tournaments.access import KABOOT
from tournaments.models import Deed, Pairing, Round, Tournament, Wait
from tournaments.pairing import play_series
from tournaments.selectors.rounds import TableState, state_of
from tournaments.selectors.series import load_series, matches_of, result_of
from tournaments.services.changes import record


def fixed_tables(tournament: Tournament) -> dict[int, int]:
    """By entry."""
    rows = tournament.entries.exclude(fixed_table=None).values_list("pk", "fixed_table")
    return {pk: table for pk, table in rows if table}


def waits_for(entries: Iterable[int], fixed: Mapping[int, int]) -> Wait:
    return Wait.OWN if any(entry in fixed for entry in entries) else Wait.ANY


def queuing(tournament: Tournament | int) -> QuerySet[Pairing]:
    """The unfinished matches that are in a queue, or came to their tables from one."""
    return Pairing.objects.filter(
        round__tournament=tournament, ahead__gt=0, match__status=Status.PLAYING
    )


def call_next(tournament: Tournament, round_: Round) -> None:
    """A free table goes to a match that can use no other, and else to the first in the queue."""
    pairings = tables_of(round_)
    _part_clashes(tournament, pairings)
    waiting = [pairing for pairing in pairings if is_waiting(pairing)]
    taken = tables_in_use(pairings)
    room = range(1, (tournament.tables or len(pairings)) + 1)
    for pairing in sorted(waiting, key=lambda pairing: pairing.waits_for == Wait.ANY):
        wanted = room if pairing.waits_for == Wait.ANY else [pairing.table]
        if table := next((number for number in wanted if number not in taken), None):
            taken.add(table)
            pairing.table, pairing.waits_for = table, ""
            pairing.save(update_fields=["table", "waits_for"])
            facts = {"round": round_.number, "table": table, "entries": pairing.entry_ids}
            record(tournament, Deed.SEATED, KABOOT, **facts)


def _part_clashes(tournament: Tournament, pairings: list[Pairing]) -> None:
    """A match that is open again, after its table went to another, joins the queue."""
    seated = [each for each in reversed(pairings) if has_play_left(each) and not is_waiting(each)]
    unbegun = [each for each in seated if state_of(each) == TableState.READY]
    taken = {each.table for each in seated if each not in unbegun}
    for pairing in unbegun:
        if pairing.table in taken:
            pairing.waits_for = waits_for(pairing.entry_ids, fixed_tables(tournament))
            pairing.ahead = pairing.ahead or 1
            pairing.save(update_fields=["waits_for", "ahead"])
        taken.add(pairing.table)


def tables_of(round_: Round) -> list[Pairing]:
    """In the order of the queue."""
    pairings = list(round_.pairings.select_related("match__in_series").order_by("ahead", "pk"))
    load_series(pairings)
    return pairings


def is_waiting(pairing: Pairing) -> bool:
    """Teams that have begun have found somewhere to play."""
    return bool(pairing.waits_for) and state_of(pairing) in (TableState.DRAFT, TableState.READY)


def tables_in_use(pairings: Iterable[Pairing]) -> set[int]:
    return {each.table for each in pairings if has_play_left(each) and not is_waiting(each)}


def has_play_left(pairing: Pairing) -> bool:
    """Teams need no table to confirm a result, but keep theirs between the matches of a series."""
    if state_of(pairing) == TableState.DELETED:
        return False
    results = map(result_of, matches_of(pairing))
    bracket = bool(pairing.slot)
    series = play_series(results, pairing.best_of, last=pairing.last_match, needs_winner=bracket)
    return series.result is None
