"""The next season: a copy of a tournament, with promotion and relegation."""

from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from django.utils.translation import gettext as _

from clubs.access import Actor
from core.errors import Conflict, Invalid
from tournaments import pairing as formats
from tournaments.models import Deed, Entry, EntryStatus, Stage, Tournament
from tournaments.selectors.events import load_event
from tournaments.services.changes import record, running
from tournaments.services.progress import take_stock
from tournaments.services.settings import check_number, create_tournament, options_of

_KEPT = ("name", "name_key", "first_id", "second_id", "fixed_table")


def copy_tournament(
    *,
    tournament: Tournament,
    name: str,
    by: Actor,
    promote: int = 0,
    starts_at: datetime | None = None,
) -> Tournament:
    """The same settings, and the entries that did not withdraw, with new cards."""
    with running(tournament, by) as tournament:
        event = load_event(tournament)
        if not event.rounds:  # nobody has yet failed to check in
            entered = set(
                tournament.entries.filter(status=EntryStatus.ENTERED).values_list("pk", flat=True)
            )
            entries = (
                replace(e, withdrawn=False, never_came=False)
                for e in event.entries
                if e.id in entered
            )
            event = replace(event, entries=tuple(entries))
        divisions = next_divisions(tournament, event, promote)
        options = options_of(tournament) | {"name": name, "starts_at": starts_at}
        new = create_tournament(club=tournament.club, by=by, **options)
        keeps_groups = bool(promote) or any(entry.group for entry in event.entries)
        old = {row.pop("pk"): row for row in tournament.entries.values("pk", *_KEPT)}
        placed = [(number, pk) for number, own in enumerate(divisions, 1) for pk in own]
        Entry.objects.bulk_create(
            Entry(tournament=new, seed=seed, group=number if keeps_groups else None, **old[pk])
            for seed, (number, pk) in enumerate(placed, 1)
        )
        record(new, Deed.IMPORTED, by, count=len(placed))
        take_stock(new)
        new.refresh_from_db(fields=["revision"])
        return new


def next_divisions(tournament: Tournament, event: formats.Event, promote: int) -> list[list[int]]:
    """Each group's entries for next season, best first. A tie goes by ruling, or else by seed."""
    staying = set(event.active)
    divisions: list[list[int]] = [[] for _group in range(tournament.groups)]
    for row in formats.league_table(event):
        if row.entry in staying:
            divisions[row.group - 1].append(row.entry)
    if not promote:
        return divisions
    if len(divisions) < 2:
        raise Invalid(_("Promotion needs at least two groups."))
    if tournament.status != Stage.FINISHED:
        raise Conflict(_("Promotion follows the final tables. Finish this season first."))
    ends, middle = (divisions[0], divisions[-1]), divisions[1:-1]
    most = min([*map(len, ends), *(len(division) // 2 for division in middle)])
    check_number(_("Teams promoted"), promote, 0, most)
    swaps = [(upper[-promote:], lower[:promote]) for upper, lower in pairwise(divisions)]
    for index, (down, up) in enumerate(swaps):
        divisions[index][-promote:], divisions[index + 1][:promote] = up, down
    return divisions
