"""Opening a club's file with the columns that it chose before, and importing its players."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.services.players import PlayerImport, import_players
from clubs.spreadsheets import Choices, Subject, Table, open_table, players_in
from clubs.spreadsheets.names import near_misses, odd_names
from core.db.transactions import writing
from core.errors import Invalid


def open_file(club: Club, source: bytes | str, subject: Subject, choices: Choices) -> Table:
    earlier = club.column_choices.filter(subject=subject.name).values_list("signature", "roles")
    return open_table(source, subject, choices, dict(earlier))


def remember_columns(club: Club, table: Table) -> None:
    """Call once the table is imported. The next file with its headings is read the same way."""
    if table.header and table.source_of_roles == "chosen":
        with writing():
            club.column_choices.update_or_create(
                subject=table.subject, signature=table.signature, defaults={"roles": table.roles}
            )


def likely_slips(
    club: Club, newcomers: dict[str, int], others: Iterable[str] = ()
) -> Iterator[Invalid]:
    """Warnings for new names, each given with its row, that are odd or nearly someone else's."""
    yield from odd_names(newcomers)
    yield from near_misses(newcomers, [*club.players.values_list("name", flat=True), *others])


def import_player_table(
    *, club: Club, table: Table, by: Actor, dry_run: bool = False
) -> PlayerImport:
    require_role(by, club, Role.ORGANISER)
    reading = players_in(table)
    reading.check()
    plan = import_players(club=club, rows=reading.rows, by=by, dry_run=True)
    reading.warnings.extend(likely_slips(club, {row.name: row.row for row in plan.added}))
    if not dry_run:
        plan = import_players(club=club, rows=reading.rows, by=by)
        remember_columns(club, table)
    return replace(plan, skipped=reading.skipped, warnings=reading.in_order().warnings)
