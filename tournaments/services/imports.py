"""Entries from a spreadsheet or a pasted list: all of them or none, and none twice."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Player, Role
from clubs.selectors.roster import player_ids
from clubs.services.imports import likely_slips, open_file, remember_columns
from clubs.spreadsheets import Choices, Entries, EntryRow, Reading, Skipped, Table, entries_in
from core.errors import Invalid
from core.spreadsheets.rows import Sheet, excerpt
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
    warnings: Sequence[Invalid] = ()
    table: Table = dataclasses.field(default_factory=lambda: Table(Sheet([])))

    @property
    def columns(self) -> dict[str, str]:
        return self.table.columns

    def with_remarks(self) -> list[tuple[EntryRow, str]]:
        """Each new entry with the cells of its row that were not used, which may say not to."""
        table = self.table
        remarks = {row.number: table.remarks(row) for row in table.sheet.rows if table.roles}
        return [(each, ", ".join(map(excerpt, remarks.get(each.row, [])[:8]))) for each in self.new]


def import_entries(
    *,
    tournament: Tournament,
    source: bytes | str,
    by: Actor,
    dry_run: bool = False,
    sheet: str | None = None,
    **choices: Any,
) -> EntryImport:
    """`choices` are the other fields of `Choices`."""
    require_role(by, tournament.club, Role.ORGANISER)
    subject = Entries(tournament.entry_size)
    table = open_file(tournament.club, source, subject, Choices(sheet=sheet, **choices))
    return import_entry_table(tournament=tournament, table=table, by=by, dry_run=dry_run)


def import_entry_table(
    *, tournament: Tournament, table: Table, by: Actor, dry_run: bool = False
) -> EntryImport:
    """With `dry_run` it is the preview: it makes every check and saves nothing."""
    club = tournament.club
    require_role(by, club, Role.ORGANISER)
    reading = entries_in(table, tournament.entry_size)
    known = player_ids(club)
    names = {name: row.row for row in reading.rows for name in row.players}
    strangers = {name: row for name, row in names.items() if name_key(name) not in known}
    reading.warnings.extend(likely_slips(club, strangers))
    with running(tournament, by) as tournament:
        known = player_ids(club)
        new, already = _sort_out(tournament, reading, known)
        reading.check()
        if new:
            field.check_space(tournament, len(new))
            field.check_joining(tournament)
        if new and not dry_run:
            _add(tournament, new, known)
            record(tournament, Deed.IMPORTED, by, count=len(new))
            field_changed(tournament)
    if not dry_run:
        remember_columns(club, table)
    return EntryImport(new, already, reading.skipped, reading.warnings, table)


def _sort_out(
    tournament: Tournament, reading: Reading[EntryRow], known: dict[str, int]
) -> tuple[list[EntryRow], list[EntryRow]]:
    entries = list(tournament.entries.all())
    entry_of = {pk: entry for entry in entries for pk in entry.player_ids}
    names = {entry.name_key for entry in entries if entry.name}
    reading.problems.extend(_named_twice(reading.rows, known))
    new, already = [], []
    for row in reading.rows:
        found = [entry_of.get(known.get(name_key(player), 0)) for player in row.players]
        if found[0] and found[0] == found[-1]:
            already.append(row)
        else:
            new.append(row)
            reading.problems.extend(_clashes(row, found, names))
    return new, already


def _clashes(row: EntryRow, found: Sequence[Entry | None], names: set[str]) -> Iterator[Invalid]:
    for player, entry in zip(row.players, found, strict=True):
        if entry:
            yield Invalid(
                _("Row %(row)s: %(name)s is already in the entry %(team)s."),
                row=row.row,
                name=player,
                team=entry.name_for(insider=True),
            )
    if len(row.players) > 1 and name_key(row.team) in names:
        yield Invalid(
            _("Row %(row)s: a team called %(team)s is already entered, with other players."),
            row=row.row,
            team=row.team,
        )


def _named_twice(rows: Sequence[EntryRow], known: dict[str, int]) -> Iterator[Invalid]:
    spellings: dict[int, str] = {}
    for row in rows:
        for key in map(name_key, row.players):
            if key in known and spellings.setdefault(known[key], key) != key:
                yield Invalid(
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
