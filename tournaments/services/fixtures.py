"""When and where a round is played, or one table of it."""

from datetime import datetime
from typing import TypedDict, Unpack

from django.db.models import F, Q
from django.utils.translation import gettext as _

from clubs.access import Actor
from core.errors import Conflict, NotFound
from tournaments.models import Deed, Pairing, Round, Tournament
from tournaments.services.changes import checked_text, record, running
from tournaments.services.progress import take_stock
from tournaments.services.rounds import round_of
from tournaments.services.settings import checked_date


class Appointment(TypedDict, total=False):
    """What is left out stays. None goes back to the round's, or to the tournament's venue."""

    starts_at: datetime | None
    venue: str | None


def schedule_round(
    *, tournament: Tournament, number: int, by: Actor, **changes: Unpack[Appointment]
) -> Round:
    """A table that has a date or a venue of its own keeps it."""
    with running(tournament, by) as tournament:
        round_ = round_of(tournament, number)
        if changed := _save(round_, changes):
            following = Q(starts_at=None) if "starts_at" in changed else Q()
            following |= Q(venue="") if "venue" in changed else Q()
            round_.pairings.filter(following).update(moves=F("moves") + 1)
            record(tournament, Deed.RESCHEDULED, by, round=number, **_facts(round_, changed))
            take_stock(tournament)
        return round_


def schedule_table(
    *, tournament: Tournament, pairing_id: int, by: Actor, **changes: Unpack[Appointment]
) -> Pairing:
    with running(tournament, by) as tournament:
        tables = Pairing.objects.filter(round__tournament=tournament).select_related("round")
        pairing = tables.filter(pk=pairing_id).first()
        if pairing is None:
            raise NotFound(_("This tournament has no such match. Its round may have changed."))
        if changed := _save(pairing, changes):
            tables.filter(pk=pairing.pk).update(moves=F("moves") + 1)
            place = {"round": pairing.round.number, "table": pairing.table}
            facts = {**place, "entries": pairing.entry_ids, **_facts(pairing, changed)}
            record(tournament, Deed.RESCHEDULED, by, **facts)
            take_stock(tournament)
        return pairing


def table_in(round_: Round, table: int, entry: int | None = None) -> Pairing:
    """The pairing that a table's number names, or where matches take turns there, this entry's."""
    found = [
        each for each in round_.pairings.filter(table=table) if entry in (None, *each.entry_ids)
    ]
    if not found:
        raise NotFound(_("This round has no table %(number)s."), number=table)
    if len(found) > 1:
        raise Conflict(
            _("Several matches share table %(number)s. Say which with “entry”."), number=table
        )
    return found[0]


def _save(row: Round | Pairing, changes: Appointment) -> list[str]:
    """The names of the fields that changed."""
    before = {"starts_at": row.starts_at, "venue": row.venue}
    row.starts_at = checked_date(changes.get("starts_at", row.starts_at))
    row.venue = checked_text(changes.get("venue", row.venue) or "", 200)
    changed = [name for name, value in before.items() if getattr(row, name) != value]
    row.save(update_fields=changed)
    return changed


def _facts(row: Round | Pairing, changed: list[str]) -> dict[str, object]:
    facts: dict[str, object] = {"text": row.where} if "venue" in changed else {}
    if "starts_at" in changed and row.starts_at:
        facts["starts_at"] = row.starts_at.isoformat()
    return facts
