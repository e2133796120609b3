"""A tournament's entries: teams of two, or single players for a mixer."""

from collections.abc import Iterator
from dataclasses import dataclass

from clubs.spreadsheets.columns import Table, find_table, read_sheets
from clubs.spreadsheets.headings import PEOPLE
from clubs.spreadsheets.lists import is_contact, list_items, split_entry, split_names
from clubs.spreadsheets.players import names_in
from clubs.spreadsheets.rows import (
    Reading,
    Skipped,
    check_different,
    player_key,
    read_name,
    read_player,
    skip,
)
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.limits import HEADING_ROWS, check_rows
from core.spreadsheets.rows import Row, Sheet, excerpt

MAX_ENTRIES = 2_000

# A row's number, its team and its players, as they were typed.
Typed = tuple[int, str, list[str]]


@dataclass(frozen=True, slots=True)
class EntryRow:
    """`team` is empty where the file gives the entry no name."""

    row: int
    team: str
    players: tuple[str, ...]


def read_entries(
    source: bytes | str, *, size: int = 2, sheet: str | None = None
) -> Reading[EntryRow]:
    """Entries of `size` players (2, or 1 for a mixer), with no player or team name in two."""
    table = find_table(read_sheets(source), PEOPLE, _fit, sheet)
    check_rows(len(table.sheet.rows), MAX_ENTRIES, spare=HEADING_ROWS)
    skipped: list[Skipped] = []
    field = _Field()
    for number, team, names in (_singles if size == 1 else _teams)(table, skipped):
        entry = _entry(number, team, names, size)
        if earlier := field.same_as(entry):
            skipped.append(Skipped(number, entry.team or " & ".join(entry.players), earlier.row))
        else:
            field.add(entry)
    if not field.entries:
        raise Invalid(_("There are no entries to import."))
    return Reading(field.entries, sorted(skipped, key=lambda each: each.row))


def _fit(table: Table) -> int:
    return bool(table.columns) + bool(table.columns.keys() & {"player_2", "players"})


def _entry(number: int, team: str, names: list[str], size: int) -> EntryRow:
    players = tuple(filter(None, (read_player(name, number) for name in names)))
    if not players:
        raise Invalid(_("Row %(row)s has no player's name."), row=number)
    if len(players) < size:
        raise Invalid(
            _("Row %(row)s: %(name)s has no partner. A team is two players, as in “Rami & Omar”."),
            row=number,
            name=players[0],
        )
    if len(players) > size:
        raise Invalid(
            _("Row %(row)s: “%(text)s” is more than one player. In a mixer each enters alone.")
            if size == 1
            else _("Row %(row)s: “%(text)s” is more than the two players of a team."),
            row=number,
            text=excerpt(" / ".join(players)),
        )
    check_different(players, number)
    return EntryRow(number, read_name(team, number), players)


def _singles(table: Table, skipped: list[Skipped]) -> Iterator[Typed]:
    if "player_2" in table.columns:
        yield from _in_columns(table, skipped)
        return
    for number, name in names_in(table, skipped):
        yield number, "", name.split(" & ") if table.header is None else [name]


def _teams(table: Table, skipped: list[Skipped]) -> Iterator[Typed]:
    if table.header is None or len(table.header.filled) == 1:
        yield from _listed(list(table.body(skipped)), skipped)
    elif "player_2" in table.columns:
        yield from _in_columns(table, skipped)
    elif "players" in table.columns:
        team, both = table.index("team", "name"), table.index("players")
        for row in table.body(skipped):
            yield row.number, row.cell(team), split_names(row.cell(both))
    else:
        has_first = table.columns.keys() & {"player_1", "player", "name"}
        raise table.missing("player 2" if has_first else "player 1")


def _in_columns(table: Table, skipped: list[Skipped]) -> Iterator[Typed]:
    first = table.index("player_1", "player", "name", "given_name")
    if first is None:
        raise table.missing("player 1")
    team, family = table.index("team", "name"), table.index("family_name")
    places = (first, table.index("player_2"), table.index("player_3"))
    for row in table.body(skipped):
        name, players = row.cell(None if team == first else team), list(map(row.cell, places))
        players[0] = f"{players[0]} {row.cell(family)}".strip()
        if name or any(players):
            yield row.number, name, players
        else:
            skipped.append(skip(row))


def _listed(rows: list[Row], skipped: list[Skipped]) -> Iterator[Typed]:
    items = {
        item.number: [cell for cell in item.cells if not is_contact(cell)]
        for item in list_items(Sheet(rows), skipped)
    }
    rows = [row for row in rows if row.number in items]
    used = {
        index
        for row in rows
        for index, cell in enumerate(row.cells)
        if cell.strip() and not is_contact(cell)
    }
    # Three columns are team, player, player, so an empty cell is a gap and not a shorter row.
    three_columns = len(used) == 3
    for row in rows:
        cells = items[row.number]
        if len(cells) == 1 or (cells and _opens_with_team(cells[0], len(cells))):
            team, players = split_entry(", ".join(cells))
            if three_columns and row is rows[0] and len(players) == 1:
                skipped.append(skip(row))
            else:
                yield row.number, team, players
        elif len(cells) == 2 and len(players := split_names(cells[1])) > 1:
            yield row.number, cells[0], players
        elif len(cells) == 2 and three_columns:
            team, *players = map(row.cell, sorted(used))
            yield row.number, team, players
        elif len(cells) == 3:
            yield row.number, cells[0], cells[1:]
        else:
            yield row.number, "", cells


def _opens_with_team(cell: str, count: int) -> bool:
    """True of “Cedars: Rami” and “Cedars (Rami”, which a comma cut from the second player."""
    return count == 2 and (":" in cell or " - " in cell or cell.count("(") > cell.count(")"))


class _Field:
    """The entries so far."""

    def __init__(self) -> None:
        self.entries: list[EntryRow] = []
        self.by_player: dict[str, EntryRow] = {}
        self.by_team: dict[str, EntryRow] = {}

    def same_as(self, entry: EntryRow) -> EntryRow | None:
        earlier = self.by_player.get(player_key(entry.players[0]))
        if earlier and player_key(earlier.team) == player_key(entry.team):
            partners = (self.by_player.get(player_key(name)) for name in entry.players)
            return earlier if all(found is earlier for found in partners) else None
        return None

    def add(self, entry: EntryRow) -> None:
        for name in entry.players:
            earlier = self.by_player.setdefault(player_key(name), entry)
            if earlier is not entry:
                raise Invalid(
                    _("Row %(row)s: %(name)s is already in the team %(team)s (row %(earlier)s)."),
                    row=entry.row,
                    name=name,
                    team=earlier.team or " & ".join(earlier.players),
                    earlier=earlier.row,
                )
        earlier = self.by_team.setdefault(player_key(entry.team), entry)
        if entry.team and earlier is not entry:
            raise Invalid(
                _("Row %(row)s: another team is already called %(team)s (row %(earlier)s)."),
                row=entry.row,
                team=entry.team,
                earlier=earlier.row,
            )
        self.entries.append(entry)
        check_rows(len(self.entries), MAX_ENTRIES)
