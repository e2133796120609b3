"""Getting people in: registering, approval, check-in, and drawing singles into teams."""

import random
from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.topics import recheck_viewers
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from tournaments.access import is_insider, no_such_tournament
from tournaments.models import FIELD, Deed, Entry, EntryStatus, Tournament
from tournaments.selectors.entries import has_taken_part, places_left
from tournaments.services import field
from tournaments.services.changes import lock, record, running, running_entry, using_card
from tournaments.services.entries import strength_of
from tournaments.services.progress import field_changed


def register(
    *, tournament: Tournament, players: Sequence[str], by: Actor, name: str = "", contact: str = ""
) -> Entry:
    """Anyone who can see the club may. One name in a team event registers a single."""
    if not by.may_read(tournament.club):
        raise no_such_tournament()
    with writing():
        tournament = lock(tournament)
        if not tournament.takes_registrations:
            raise Conflict(_("Registration is closed. Ask the organiser for a place."))
        field.check_space(tournament)
        full = places_left(tournament) == 0
        if full and not tournament.waiting_list:
            raise Conflict(_("This tournament is full. Ask the organiser for a place."))
        size = 1 if sum(bool(each.strip()) for each in players) == 1 else tournament.entry_size
        entry = Entry(tournament=tournament)
        field.set_players(entry, players, size=size, insider=is_insider(by, tournament))
        field.set_name(entry, name if size == 2 else "")
        field.set_contact(entry, contact)
        if size < tournament.entry_size:
            entry.status = EntryStatus.SINGLE
        elif full or tournament.approval:
            entry.status = EntryStatus.WAITING if full else EntryStatus.PENDING
        else:
            field.admit(tournament, [entry])
        entry.save()
        record(tournament, Deed.REGISTERED, by, entries=[entry.pk])
        if entry.status in FIELD:
            field_changed(tournament)
        return entry


def admit_entry(*, entry: Entry, by: Actor) -> Entry:
    """Approve a registration, or take one off the waiting list, whatever the cap."""
    with running_entry(entry, by) as (tournament, entry):
        if entry.status == EntryStatus.SINGLE:
            raise Conflict(_("This player has no partner yet. Draw the singles into teams."))
        if entry.status not in FIELD:
            field.admit(tournament, [entry])
            entry.save()
            record(tournament, Deed.ADMITTED, by, entries=[entry.pk])
            field_changed(tournament)
        return entry


def check_in(*, entry: Entry, by: Actor, present: bool = True) -> Entry:
    """From the team's own card or the desk. After round 1 it is a late entry."""
    with using_card(entry, by) as (tournament, entry):
        if not tournament.check_in:
            raise Conflict(_("This tournament has no check-in. Every entry is paired."))
        if entry.checked_in == present:
            return entry
        if not present and has_taken_part(entry):
            raise Conflict(_("This entry has been paired. Withdraw it, or let it skip a round."))
        playing = entry.status == EntryStatus.ENTERED
        if present and playing:
            field.check_joining(tournament)
        entry.checked_in = present
        entry.save(update_fields=["checked_in"])
        record(tournament, Deed.CHECKED_IN if present else Deed.CHECKED_OUT, by, entries=[entry.pk])
        if playing:
            field_changed(tournament)
        return entry


def check_in_everyone(*, tournament: Tournament, by: Actor) -> int:
    with running(tournament, by) as tournament:
        missing = tournament.entries.filter(status=EntryStatus.ENTERED, checked_in=False)
        ids = list(missing.values_list("pk", flat=True))
        if ids:
            if tournament.check_in:
                field.check_joining(tournament)
            missing.update(checked_in=True)
            record(tournament, Deed.CHECKED_IN, by, count=len(ids))
            field_changed(tournament)
        return len(ids)


def draw_teams(
    *, tournament: Tournament, by: Actor, balanced: bool = False, singles: Sequence[int] = ()
) -> list[Entry]:
    """Pair all singles, or those named, at random or strongest with weakest.

    Of an odd number, the last to come is left over. Both partners' cards go on working.
    """
    with running(tournament, by) as tournament:
        alone = tournament.entries.filter(status=EntryStatus.SINGLE).order_by("pk")
        pool = [entry for entry in alone if not singles or entry.pk in singles]
        if len(pool) < max(2, len(set(singles))):
            raise Invalid(_("It takes two players without a partner to make a team."))
        half = len(pool) // 2
        pool = random.SystemRandom().sample(pool[: 2 * half], 2 * half)
        if balanced:
            pool.sort(key=strength_of(tournament), reverse=True)
        teams, partners = pool[:half], pool[half:][::-1]
        tournament.entries.filter(pk__in=[partner.pk for partner in partners]).delete()
        for team, partner in zip(teams, partners, strict=True):
            team.second_id, team.partner_key = partner.first_id, partner.key
            team.shares_paid += partner.shares_paid
            team.contact = " · ".join(filter(None, [team.contact, partner.contact]))
            team.checked_in |= partner.checked_in
            team.fixed_table = team.fixed_table or partner.fixed_table
        field.admit(tournament, teams)
        columns = ["second", "partner_key", "checked_in", "fixed_table", "status", "seed"]
        Entry.objects.bulk_update(teams, [*columns, "shares_paid", "contact"])
        record(tournament, Deed.TEAMS_DRAWN, by, entries=[team.pk for team in teams])
        field_changed(tournament)
        recheck_viewers(tournament.club_id)
        return teams
