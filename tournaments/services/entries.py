"""Adding, changing and removing entries, and putting them in order."""

import random
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from django.conf import settings
from django.db import models
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.access import Actor
from clubs.keys import new_key
from clubs.models import Club
from clubs.services.earlier_names import note_team_change
from clubs.topics import recheck_viewers
from core.errors import Conflict, Forbidden, Invalid
from core.text.names import name_key
from tournaments.access import is_organiser
from tournaments.models import FIELD, Deed, Entry, EntryStatus, Stage, Tournament
from tournaments.selectors.entries import has_taken_part
from tournaments.services import field
from tournaments.services.changes import record, running, running_entry, using_card
from tournaments.services.fees import mark_paid
from tournaments.services.matches import update_matches
from tournaments.services.progress import drop_draft, field_changed, take_stock
from tournaments.services.settings import MOST_TABLES, check_number
from tournaments.services.stand_ins import add_stand_in


class Seeding(models.TextChoices):
    ORDER = "order", gettext_lazy("In order of entry")
    RATING = "rating", gettext_lazy("By rating")
    RANDOM = "random", gettext_lazy("At random")


def add_entry(
    *,
    tournament: Tournament,
    players: Sequence[str],
    by: Actor,
    name: str = "",
    single: bool = False,
    seed: int | None = None,
    fixed_table: int | None = None,
    group: int | None = None,
    contact: str = "",
    paid: bool = False,
) -> Entry:
    """The cap does not bind an organiser. A `single` waits to be drawn a partner."""
    with running(tournament, by) as tournament:
        field.check_space(tournament)
        single = single and not tournament.is_mixer
        entry = Entry(tournament=tournament, status=EntryStatus.SINGLE)
        field.set_players(entry, players, size=1 if single else tournament.entry_size)
        _set_table(entry, fixed_table)
        _set_group(entry, group)
        field.set_contact(entry, contact)
        if not single:
            field.set_name(entry, name)
            field.admit(tournament, [entry])
        entry.save()
        _move_seed(entry, seed)
        record(tournament, Deed.ENTERED, by, entries=[entry.pk])
        if not single:
            field_changed(tournament)
        return mark_paid(entry=entry, by=by) if paid else entry


def edit_entry(
    *,
    entry: Entry,
    by: Actor,
    name: str | None = None,
    players: Sequence[str] | None = None,
    seed: int | None = None,
    fixed_table: int | None = None,
    group: int | None = None,
    contact: str | None = None,
    paid: bool | None = None,
) -> Entry:
    """None leaves a detail as it is, and 0 clears `fixed_table` or `group`.

    New players sit down from the first match that has no scores yet.
    """
    with running_entry(entry, by) as (tournament, entry):
        if paid is not None:
            entry = mark_paid(entry=entry, paid=paid, by=by)
            if all(each is None for each in (name, players, seed, fixed_table, group, contact)):
                return entry
        old_name, old_players = entry.name, entry.player_ids
        if players is not None:
            field.set_players(entry, players, size=len(old_players))
        if name is not None and entry.status != EntryStatus.SINGLE:
            field.set_name(entry, name)
        if fixed_table is not None:
            _set_table(entry, fixed_table)
        _set_group(entry, group)
        field.set_contact(entry, entry.contact if contact is None else contact)
        entry.save()
        _move_seed(entry, seed)
        left = [pk for pk in old_players if pk not in entry.player_ids]
        came = [pk for pk in entry.player_ids if pk not in old_players]
        if left or entry.name != old_name:
            note_team_change(tournament.club_id, old_players, old_name, entry.name)
            update_matches(entry, by, renamed=entry.name != old_name)
        if left:
            record(tournament, Deed.SUBSTITUTED, by, entries=[entry.pk], left=left, came=came)
        else:
            record(tournament, Deed.ENTRY_EDITED, by, entries=[entry.pk])
        take_stock(tournament)
        return entry


def set_groups(*, tournament: Tournament, groups: Mapping[int, int], by: Actor) -> None:
    """The group of each of these entries, by id: all or none."""
    with running(tournament, by) as tournament:
        for entry in tournament.entries.filter(pk__in=groups):
            if groups[entry.pk] != (entry.group or 0):
                edit_entry(entry=entry, group=groups[entry.pk], by=by)


def substitute(
    *, entry: Entry, leaving: str, joining: str, by: Actor, number: int | None = None
) -> Entry:
    """For good, or for round `number` alone. Matches already played keep their players."""
    with running_entry(entry, by) as (_tournament, entry):
        names = {name_key(player.name): player.name for player in entry.players}
        if name_key(leaving) not in names:
            raise Invalid(
                _("%(name)s is not in this entry. Choose one of its players."), name=leaving
            )
        if number is not None:
            add_stand_in(entry, list(names).index(name_key(leaving)), joining, number, by)
            return entry
        names[name_key(leaving)] = joining
        return edit_entry(entry=entry, players=[*names.values()], by=by)


def remove_entry(*, entry: Entry, by: Actor) -> None:
    """For one that has taken no part. Until play begins, a team can cancel from its own card."""
    with using_card(entry, by) as (tournament, entry):
        if not (tournament.takes_registrations or is_organiser(by, tournament)):
            raise Forbidden(_("Registration is closed. Ask the organiser to take you out."))
        if has_taken_part(entry):
            raise Conflict(_("This entry has been paired, so it stays on record. Withdraw it."))
        if entry.status in FIELD:
            drop_draft(tournament)
        record(tournament, Deed.REMOVED, by, players=entry.player_ids)
        note_team_change(tournament.club_id, entry.player_ids, entry.name, "")
        entry.delete()
        field.number_seeds(field.seeded(tournament))
        field.fill_places(tournament)
        take_stock(tournament)
        recheck_viewers(tournament.club_id)


def replace_key(*, entry: Entry, by: Actor) -> Entry:
    """The old link stops working at once, in streams that are open too."""
    with running_entry(entry, by) as (tournament, entry):
        entry.key, entry.partner_key = new_key(), ""
        entry.save(update_fields=["key", "partner_key"])
        record(tournament, Deed.KEY_REPLACED, by, entries=[entry.pk])
        recheck_viewers(tournament.club_id)
        return entry


def seed_entries(
    *, tournament: Tournament, by: Actor, method: str = "", order: Sequence[int] = ()
) -> None:
    """By a `Seeding` method, or by hand: the ids in `order` first, the rest as they stand."""
    with running(tournament, by) as tournament:
        _check_unstarted(tournament)
        entries = field.seeded(tournament)
        if method == Seeding.RANDOM:
            random.SystemRandom().shuffle(entries)
        elif method == Seeding.RATING:
            strength = strength_of(tournament)
            entries.sort(key=lambda entry: -strength(entry))
        elif method == Seeding.ORDER:
            entries.sort(key=lambda entry: entry.pk)
        else:
            places = {pk: place for place, pk in enumerate(order)}
            if not order or len(order) != sum(entry.pk in places for entry in entries):
                raise Invalid(_("Choose a way of seeding, or list this field's entries once each."))
            entries.sort(key=lambda entry: places.get(entry.pk, len(order)))
        field.number_seeds(entries)
        record(tournament, Deed.SEEDED, by, method=method)
        field_changed(tournament)


def strength_of(tournament: Tournament) -> Callable[[Entry], float]:
    """An entry's mean rating, with a newcomer counted as the club's average player."""
    source: Callable[[Club, str], dict[int, float]] = import_string(settings.SEED_SOURCE)
    rated = source(tournament.club, tournament.game)
    average = fmean(rated.values()) if rated else 0.0
    return lambda entry: fmean(rated.get(pk, average) for pk in entry.player_ids)


def _check_unstarted(tournament: Tournament) -> None:
    if tournament.status != Stage.OPEN:
        raise Conflict(_("The seeds are fixed by round 1. Take it back to change them."))


def _set_table(entry: Entry, table: int | None) -> None:
    if table:
        check_number(_("Table"), table, 1, entry.tournament.tables or MOST_TABLES)
    entry.fixed_table = table or None


def _set_group(entry: Entry, group: int | None) -> None:
    if group is None or (group or None) == entry.group:
        return
    if entry.pk and has_taken_part(entry):
        raise Conflict(_("The groups are fixed by round 1. Take it back to change them."))
    if group:
        check_number(_("Group"), group, 1, entry.tournament.groups)
    entry.group = group or None
    drop_draft(entry.tournament)


def _move_seed(entry: Entry, seed: int | None) -> None:
    if seed is None or seed == entry.seed:
        return
    _check_unstarted(entry.tournament)
    if entry.status not in FIELD:
        raise Conflict(_("Only an entry that has a place has a seed. Admit it first."))
    others = [other for other in field.seeded(entry.tournament) if other != entry]
    check_number(_("Seed"), seed, 1, len(others) + 1)
    field.number_seeds([*others[: seed - 1], entry, *others[seed - 1 :]])
    drop_draft(entry.tournament)
