"""A list of people."""

from collections.abc import Iterator
from dataclasses import dataclass

from clubs.spreadsheets.columns import Table, find_table, read_sheets
from clubs.spreadsheets.headings import PEOPLE
from clubs.spreadsheets.lists import is_contact, list_items
from clubs.spreadsheets.rows import Reading, Skipped, player_key, read_player
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.limits import HEADING_ROWS, check_rows
from core.spreadsheets.rows import Row, Sheet, excerpt

MAX_PLAYERS = 20_000
_NAME_COLUMNS = ("player", "name", "players", "player_1", "given_name")


@dataclass(frozen=True, slots=True)
class PlayerRow:
    row: int
    name: str


def read_players(source: bytes | str, *, sheet: str | None = None) -> Reading[PlayerRow]:
    """Each name once, in the file's order."""
    table = find_table(read_sheets(source), PEOPLE, _fit, sheet)
    check_rows(len(table.sheet.rows), MAX_PLAYERS, spare=HEADING_ROWS)
    players: dict[str, PlayerRow] = {}
    skipped: list[Skipped] = []
    for number, text in names_in(table, skipped):
        name = read_player(text, number)
        if not name:
            raise Invalid(_("Row %(row)s has no player's name."), row=number)
        if earlier := players.get(player_key(name)):
            skipped.append(Skipped(number, name, repeats=earlier.row))
        else:
            players[player_key(name)] = PlayerRow(number, name)
    check_rows(len(players), MAX_PLAYERS)
    if not players:
        raise Invalid(_("There are no names to import."))
    return Reading(list(players.values()), sorted(skipped, key=lambda each: each.row))


def _fit(table: Table) -> int:
    return any(column in table.columns for column in _NAME_COLUMNS)


def names_in(table: Table, skipped: list[Skipped]) -> Iterator[tuple[int, str]]:
    if table.header is None:
        yield from _listed(list_items(table.sheet, skipped))
        return
    if table.index(*_NAME_COLUMNS) is None:
        raise table.missing("name")
    rows = list(table.body(skipped))
    if len(table.header.cells) == 1:
        if "players" in table.columns:
            yield from _listed(list_items(Sheet(rows), skipped))
        elif table.sheet.delimiter in ("", "\t"):
            yield from ((row.number, row.cell(0)) for row in rows)
        else:
            # With one column, a comma is part of the name.
            yield from ((row.number, row.text) for row in rows)
        return
    family, partner = table.index("family_name"), table.index("player_2")
    if family is not None:
        first = table.index("given_name", "player_1", *_NAME_COLUMNS)
    else:
        first = table.index("player_1") if partner is not None else None
        first = table.index(*_NAME_COLUMNS) if first is None else first
    for row in rows:
        yield row.number, f"{row.cell(first)} {row.cell(family)}"
        if row.cell(partner):
            yield row.number, row.cell(partner)


def _listed(rows: list[Row]) -> Iterator[tuple[int, str]]:
    for row in rows:
        names = [cell for cell in row.cells if not is_contact(cell)]
        if len(names) > 1 and len(rows) > 1:
            raise Invalid(
                _(
                    "Row %(row)s: “%(text)s” could be one name or several. "
                    "Put one name on each line, or add a header with the column “name”."
                ),
                row=row.number,
                text=excerpt(row.text),
            )
        check_rows(len(names), MAX_PLAYERS)
        for name in names or [""]:
            yield row.number, name
