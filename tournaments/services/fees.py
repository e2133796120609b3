"""Who has paid the fee. Kaboot takes no payments."""

from clubs.access import Actor
from tournaments.models import Deed, Entry
from tournaments.services.changes import record, running_entry


def mark_paid(*, entry: Entry, by: Actor, paid: bool = True) -> Entry:
    with running_entry(entry, by) as (tournament, entry):
        shares = len(entry.player_ids) if paid else 0
        if shares != entry.shares_paid:
            entry.shares_paid = shares
            entry.save(update_fields=["shares_paid"])
            record(tournament, Deed.PAID if paid else Deed.UNPAID, by, entries=[entry.pk])
        return entry
