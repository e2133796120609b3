"""Words across the room: announcements from the desk, and calls from the tables."""

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor
from core.errors import Invalid, NotFound
from tournaments.access import is_organiser
from tournaments.models import Announcement, Deed, Entry, Pairing, Tournament
from tournaments.services.changes import checked_text, record, running, using_card


def announce(*, tournament: Tournament, text: str, by: Actor) -> Announcement:
    with running(tournament, by) as tournament:
        if not (text := checked_text(text, 300)):
            raise Invalid(_("Type the announcement first."))
        record(tournament, Deed.ANNOUNCED, by, text=text)
        return tournament.announcements.create(text=text)


def remove_announcement(*, tournament: Tournament, announcement_id: int, by: Actor) -> None:
    with running(tournament, by) as tournament:
        announcement = tournament.announcements.filter(pk=announcement_id).first()
        if announcement is None:
            raise NotFound(_("That announcement has already been taken down."))
        announcement.delete()
        record(tournament, Deed.RETRACTED, by, text=announcement.text)


def call_organiser(*, entry: Entry, by: Actor) -> Entry:
    with using_card(entry, by) as (tournament, entry):
        if entry.called_at is None:
            entry.called_at = timezone.now()
            entry.save(update_fields=["called_at"])
            record(tournament, Deed.CALLED, by, entries=[entry.pk])
        return entry


def close_call(*, entry: Entry, by: Actor) -> Entry:
    """A team takes its own call back. An organiser's visit answers the whole table."""
    with using_card(entry, by) as (tournament, entry):
        callers: tuple[int, ...] = (entry.pk,)
        if is_organiser(by, tournament):
            tables = Pairing.objects.filter(round__number=tournament.current_round)
            if pairing := tables.filter(Pairing.seating(entry.pk)).first():
                callers = pairing.entry_ids
        if tournament.entries.filter(pk__in=callers).exclude(called_at=None).update(called_at=None):
            record(tournament, Deed.ANSWERED, by, entries=[entry.pk])
        entry.called_at = None
        return entry
