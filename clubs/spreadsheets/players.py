"""A list of people."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from clubs.spreadsheets.columns import open_table
from clubs.spreadsheets.contents import is_blank, is_cancelled, is_example, is_placeholder, is_total
from clubs.spreadsheets.lists import is_title, list_items
from clubs.spreadsheets.names import player_key, read_player
from clubs.spreadsheets.pairs import is_contact
from clubs.spreadsheets.people_columns import PLAYERS
from clubs.spreadsheets.reading import ASKED, CANCELLED, NOTE, PLACEHOLDER, TOTAL, Reading, Skipped
from clubs.spreadsheets.table import Choices, Table
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.limits import HEADING_ROWS, check_rows
from core.spreadsheets.rows import Row, excerpt

MAX_PLAYERS = 20_000

_AND = re.compile(r"\s*&\s*|\s[+/و]\s|\sand\s")


@dataclass(frozen=True, slots=True)
class PlayerRow:
    row: int
    name: str


def read_players(source: bytes | str, *, sheet: str | None = None) -> Reading[PlayerRow]:
    return players_in(open_table(source, PLAYERS, Choices(sheet=sheet))).sound()


def players_in(table: Table) -> Reading[PlayerRow]:
    """Each name once, in the file's order."""
    check_rows(len(table.sheet.rows), MAX_PLAYERS, spare=HEADING_ROWS)
    reading = Reading[PlayerRow].of(table)
    if table.doubt:
        return reading
    players: dict[str, PlayerRow] = {}
    for row, texts in names_in(reading, "name"):
        for text in texts:
            if is_placeholder(text):
                reading.skipped.append(Skipped(row.number, excerpt(text), reason=PLACEHOLDER))
            elif (name := reading.attempt(_read_name, text, row.number)) is None:
                continue
            elif earlier := players.get(player_key(name)):
                reading.skipped.append(Skipped(row.number, name, repeats=earlier.row))
            else:
                players[player_key(name)] = PlayerRow(row.number, name)
    check_rows(len(players), MAX_PLAYERS)
    reading.rows.extend(players.values())
    if not players and not reading.problems:
        reading.problems.append(Invalid(_("There are no names to import.")))
    return reading.in_order()


def _read_name(text: str, row: int) -> str:
    if name := read_player(text, row):
        return name
    raise Invalid(_("Row %(row)s has no player's name."), row=row)


def full_name(row: Row, given: int | None, family: int | None) -> str:
    """The two joined, unless either is a full name already."""
    first, last = row.cell(given), row.cell(family)
    if is_placeholder(first) or is_blank(last):
        return first
    if last.casefold().startswith(f"{first.casefold()} "):
        return last
    whole = f" {first.casefold()}".endswith(f" {last.casefold()}") and len(first) > len(last)
    return first if whole else f"{first} {last}".strip()


def people_rows(reading: Reading[Any]) -> Iterator[Row]:
    """The rows of a table with roles, less its totals and its subtitles."""
    roles, sample = reading.table.roles, reading.table.sample
    full = sum(len(row.filled) > 2 for row in sample) > len(sample) / 2
    for row in reading.body():
        first, *others = row.filled
        if row.number in reading.table.left_out:
            reading.skip(row, ASKED)
        elif is_total(first) or any(is_total(row.cell(index)) for index in roles.values()):
            reading.skip(row, TOTAL)
        elif is_example(first) or (
            not others and (is_title(row) or (full and len(first.split()) > 4))
        ):
            reading.skip(row, NOTE)
        elif not any(row.cell(index) for role, index in roles.items() if role != "seed"):
            reading.skip(row, _("no name"))
        elif any(map(is_cancelled, reading.table.remarks(row))):
            reading.skip(row, CANCELLED)
        else:
            reading.heed_remarks(row)
            yield row


def names_in(reading: Reading[Any], role: str) -> Iterator[tuple[Row, list[str]]]:
    """Each row with the people in it, where `role` is the column of the first."""
    table, roles = reading.table, reading.table.roles
    if not roles:
        yield from _listed(list(reading.body()), reading)
        return
    alone = table.header is not None and len(table.header.cells) == 1
    rows = list(people_rows(reading))
    if alone:
        # With one column, a comma is part of the name.
        typed = table.sheet.delimiter not in ("", "\t")
        rows = [Row(row.number, (row.text if typed else row.cell(0),)) for row in rows]
        rows = list_items(rows, reading)
    for row in rows:
        first = full_name(row, roles.get(role, roles.get("players")), roles.get("family name"))
        second = full_name(row, roles.get("player 2"), roles.get("family name 2"))
        names = list(filter(None, _AND.split(first[:400])))
        if len({len(name.split()) for name in names}) > 1:  # “Lina & Omar Khoury”
            message = _("Row %(row)s: “%(text)s” is read as two people. Check both names.")
            reading.warnings.append(Invalid(message, row=row.number, text=excerpt(first)))
        yield row, [*names, *filter(None, [second, row.cell(roles.get("player 3"))])] or [""]


def _listed(rows: list[Row], reading: Reading[Any]) -> Iterator[tuple[Row, list[str]]]:
    items = list_items(rows, reading)
    for row in items:
        names = [cell for cell in row.cells if not is_contact(cell)]
        check_rows(len(names), MAX_PLAYERS)
        if row.number in reading.table.left_out:
            reading.skip(row, ASKED)
        elif is_total(row.cells[0]):
            reading.skip(row, TOTAL)
        elif is_placeholder(row.text):
            reading.skip(row, PLACEHOLDER)
        elif len(names) > 1 and len(items) > 1:
            message = _(
                "Row %(row)s: “%(text)s” could be one name or several. "
                "Put one name on each line, or add a header with the column “name”."
            )
            reading.problems.append(Invalid(message, row=row.number, text=excerpt(row.text)))
        else:
            yield from ((row, _AND.split(name)) for name in names or [""])
