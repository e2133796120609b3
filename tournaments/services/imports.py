"""Entries from a spreadsheet or a pasted list: all of them or none, and none twice."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Player, Role
from clubs.selectors.roster import player_ids
from clubs.spreadsheets import EntryRow, Skipped, read_entries
from core.errors import Invalid
from core.text.names import name_key
from tournaments.models import Deed, Entry, EntryStatus, Tournament
from tournaments.services import field
from tournaments.services.changes import record, running
from tournaments.services.progress import field_changed


@dataclass(frozen=True)
class EntryImport:
    new: list[EntryRow]
    already: list[EntryRow]
    """Rows whose players are entered together already."""
    skipped: list[Skipped]


def import_entries(
    *,
    tournament: Tournament,
    source: bytes | str,
    by: Actor,
    dry_run: bool = False,
    sheet: str | None = None,
) -> EntryImport:
    """With `dry_run` it is the preview: it makes every check and saves nothing."""
    require_role(by, tournament.club, Role.ORGANISER)
    reading = read_entries(source, size=tournament.entry_size, sheet=sheet)
    with running(tournament, by) as tournament:
        known = player_ids(tournament.club)
        new, already = _sort_out(tournament, reading.rows, known)
        if new:
            field.check_space(tournament, len(new))
            field.check_joining(tournament)
        if new and not dry_run:
            _add(tournament, new, known)
            record(tournament, Deed.IMPORTED, by, count=len(new))
            field_changed(tournament)
        return EntryImport(new, already, reading.skipped)


def _sort_out(
    tournament: Tournament, rows: Sequence[EntryRow], known: dict[str, int]
) -> tuple[list[EntryRow], list[EntryRow]]:
    entries = list(tournament.entries.all())
    entry_of = {pk: entry for entry in entries for pk in entry.player_ids}
    _check_named_once(rows, known)
    names = {entry.name_key for entry in entries if entry.name}
    new, already = [], []
    for row in rows:
        found = [entry_of.get(known.get(name_key(player), 0)) for player in row.players]
        if found[0] and found[0] == found[-1]:
            already.append(row)
            continue
        for player, entry in zip(row.players, found, strict=True):
            if entry:
                raise Invalid(
                    _("Row %(row)s: %(name)s is already in the entry %(team)s."),
                    row=row.row,
                    name=player,
                    team=entry.name_for(insider=True),
                )
        if len(row.players) > 1 and name_key(row.team) in names:
            raise Invalid(
                _("Row %(row)s: a team called %(team)s is already entered, with other players."),
                row=row.row,
                team=row.team,
            )
        new.append(row)
    return new, already


def _check_named_once(rows: Sequence[EntryRow], known: dict[str, int]) -> None:
    spellings: dict[int, str] = {}
    for row in rows:
        for key in map(name_key, row.players):
            if key in known and spellings.setdefault(known[key], key) != key:
                raise Invalid(
                    _("Row %(row)s names one player twice, once by an alias or a former name."),
                    row=row.row,
                )


def _add(tournament: Tournament, rows: Sequence[EntryRow], known: dict[str, int]) -> None:
    players = _players(tournament.club, [name for row in rows for name in row.players], known)
    entries = []
    for row in rows:
        first, *others = (players[name_key(name)] for name in row.players)
        name = row.team if others else ""
        entries.append(
            Entry(
                tournament=tournament,
                status=EntryStatus.SINGLE,
                name=name,
                name_key=name_key(name),
                first_id=first,
                second_id=others[0] if others else None,
            )
        )
    field.admit(tournament, [entry for entry in entries if entry.second_id or tournament.is_mixer])
    Entry.objects.bulk_create(entries)


def _players(club: Club, names: Sequence[str], known: dict[str, int]) -> dict[str, int]:
    wanted = {name_key(name): name for name in names}
    Player.objects.bulk_create(
        (Player(club=club, name=wanted[key], name_key=key) for key in wanted if key not in known),
        ignore_conflicts=True,
    )
    ids = player_ids(club)
    club.players.filter(pk__in=[ids[key] for key in wanted], archived=True).update(archived=False)
    return ids
