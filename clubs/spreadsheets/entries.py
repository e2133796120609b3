"""A tournament's entries: teams of two, or single players."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from clubs.spreadsheets.columns import open_table
from clubs.spreadsheets.contents import is_blank, is_placeholder, is_total
from clubs.spreadsheets.lists import is_names, is_title, is_waiting, list_items, split_entry
from clubs.spreadsheets.names import check_different, player_key, read_name, read_player
from clubs.spreadsheets.pairs import is_contact, split_names
from clubs.spreadsheets.people_columns import Entries
from clubs.spreadsheets.players import full_name, names_in, people_rows
from clubs.spreadsheets.reading import ASKED, NOTE, PLACEHOLDER, TOTAL, Reading, Skipped
from clubs.spreadsheets.scores import as_score
from clubs.spreadsheets.table import Choices, Table
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.limits import HEADING_ROWS, check_rows
from core.spreadsheets.rows import Row, excerpt

MAX_ENTRIES = 2_000


@dataclass(frozen=True, slots=True)
class EntryRow:
    """`team` is empty where the file gives the entry no name."""

    row: int
    team: str
    players: tuple[str, ...]


class Typed(NamedTuple):
    row: Row
    team: str
    names: list[str]


def read_entries(
    source: bytes | str, *, size: int = 2, sheet: str | None = None
) -> Reading[EntryRow]:
    return entries_in(open_table(source, Entries(size), Choices(sheet=sheet)), size).sound()


def entries_in(table: Table, size: int) -> Reading[EntryRow]:
    """In seed order, with no player or team name in two. `size` is 2, or 1 for a mixer.

    Someone with no partner yet is an entry of one.
    """
    check_rows(len(table.sheet.rows), MAX_ENTRIES * size, spare=HEADING_ROWS)
    reading = Reading[EntryRow].of(table)
    if table.doubt:
        return reading
    field, seeds = _Field(reading), {}
    waiting, unused = _waiting(table), list[Invalid]()
    for typed in _typed(reading, size):
        names = [name for name in typed.names if name and not _is_nobody(name, typed)]
        if typed.row.number in waiting:
            reading.skip(typed.row, _("on the waiting list"))
        elif not names and (any(typed.names) or is_placeholder(typed.team)):
            reading.skip(typed.row, PLACEHOLDER)
        elif entry := reading.attempt(_entry, typed._replace(names=names), size):
            seeds[entry.row] = reading.attempt(_seed, typed.row, table.roles.get("seed"))
            reading.attempt(field.add, entry)
            unused += _not_kept(typed, entry, size)
    if not reading.rows and not reading.problems:
        reading.problems.append(Invalid(_("There are no entries to import.")))
    reading.warnings.extend(_oddities(reading.rows, seeds, size))
    reading.warnings.extend(unused)
    reading.rows.sort(key=lambda entry: (seeds[entry.row] is None, seeds[entry.row]))
    return reading.in_order()


def _not_kept(typed: Typed, entry: EntryRow, size: int) -> Iterator[Invalid]:
    """Words are never dropped unannounced, in case they were a name after all."""
    team = typed.team if not entry.team or len(entry.players) < size else ""
    for text in (team, *(name for name in typed.names if _is_nobody(name, typed))):
        if any(map(str.isalpha, text)):
            message = _("Row %(row)s: “%(text)s” is not kept as a name.")
            yield Invalid(message, row=entry.row, text=excerpt(text))


def _is_nobody(name: str, typed: Typed) -> bool:
    """“Rami + 1” has a partner in mind, but has not said who."""
    return is_placeholder(name) or (name == "1" and not typed.names[0].isdecimal())


def _waiting(table: Table) -> set[int]:
    """The rows that are marked as waiting, or that stand under such a title."""
    rows, below = set(), False
    for row in table.sheet.rows:
        if is_title(row):
            below = is_waiting(row.text)
        elif below or (table.roles and any(map(is_waiting, table.remarks(row)))):
            rows.add(row.number)
    return rows


def _entry(typed: Typed, size: int) -> EntryRow:
    number = typed.row.number
    players = tuple(filter(None, (read_player(name, number) for name in typed.names)))
    if not players:
        raise Invalid(_("Row %(row)s has no player's name."), row=number)
    if len(players) > size:
        raise Invalid(
            _("Row %(row)s: “%(text)s” is more than one player. In a mixer each enters alone.")
            if size == 1
            else _("Row %(row)s: “%(text)s” is more than the two players of a team."),
            row=number,
            text=excerpt(" / ".join(players)),
        )
    check_different(players, number)
    unnamed = is_blank(typed.team)
    return EntryRow(number, "" if unnamed else read_name(typed.team, number), players)


def _seed(row: Row, index: int | None) -> int | None:
    text = row.cell(index)
    if (seed := as_score(text.strip("#."))) is None and text and not is_placeholder(text):
        message = _("Row %(row)s: a seed is a whole number, not “%(text)s”.")
        raise Invalid(message, row=row.number, text=excerpt(text))
    return seed or None


def _oddities(
    entries: list[EntryRow], seeds: dict[int, int | None], size: int
) -> Iterator[Invalid]:
    first_with: dict[int, int] = {}
    for entry in entries:
        if len(entry.players) < size:
            message = _("Row %(row)s: %(name)s has no partner yet, and comes in as a single.")
            yield Invalid(message, row=entry.row, name=entry.players[0])
        if (seed := seeds[entry.row]) and first_with.setdefault(seed, entry.row) != entry.row:
            message = _("Row %(row)s has the same seed as row %(earlier)s, and is put after it.")
            yield Invalid(message, row=entry.row, earlier=first_with[seed])


def _typed(reading: Reading[EntryRow], size: int) -> Iterable[Typed]:
    roles = reading.table.roles
    if size == 1:
        return (Typed(row, "", names) for row, names in names_in(reading, "player 1"))
    if not roles:
        return _listed(reading)
    typed = []
    for row in people_rows(reading):
        names = [full_name(row, roles.get("player 1"), roles.get("family name"))]
        if "player 2" in roles:
            names.append(full_name(row, roles["player 2"], roles.get("family name 2")))
        elif "players" in roles or "&" in names[0]:
            names = split_names(row.cell(roles.get("players")) or names[0])
        names.append(row.cell(roles.get("player 3")))
        typed.append(Typed(row, row.cell(roles.get("team")), list(filter(None, names))))
    return typed if "player 2" in roles else _by_team(typed)


def _by_team(rows: list[Typed]) -> Iterable[Typed]:
    """Join the rows of a file that has one for each player. A team may be named only once."""
    counts = Counter(player_key(typed.team) for typed in rows if typed.team)
    named_once = set(counts.values()) == {1}
    entries: list[Typed] = []
    by_team: dict[str, Typed] = {}
    for typed in rows:
        key = "" if is_blank(typed.team) else player_key(typed.team)
        earlier = by_team.get(key) if key else None
        if named_once and not typed.team and entries and len(entries[-1].names) == 1:
            earlier = entries[-1] if entries[-1].team else None
        if earlier and len(typed.names) == 1 and typed.names[0] not in earlier.names:
            earlier.names.extend(typed.names)
        else:
            by_team.setdefault(key, typed)
            entries.append(typed)
    # A number says who plays with whom, and is no name for a team.
    return [each._replace(team="") if each.team.isdecimal() else each for each in entries]


def _listed(reading: Reading[EntryRow]) -> Iterator[Typed]:
    rows = list(reading.body())
    items = {item.number: item for item in list_items(rows, reading)}
    rows = [row for row in rows if row.number in items]
    used = {
        index
        for row in rows
        for index, cell in enumerate(row.cells)
        if cell.strip() and not is_contact(cell)
    }
    # Three columns are team, player, player, so an empty cell is a gap and not a shorter row.
    columns = sorted(used) if len(used) == 3 else []
    typed = [_from_line(row, items[row.number], columns) for row in rows]
    has_pairs = any(len(each.names) > 1 for each in typed)
    for each in typed:
        row, item = each.row, items[each.row.number]
        lone = len(each.names) == 1 and not each.team and item.text == row.text
        if row.number in reading.table.left_out:
            reading.skip(row, ASKED)
        elif is_total(item.cells[0]):
            reading.skip(row, TOTAL)
        elif lone and (not is_names(item) or (columns and each is typed[0])):
            reading.skip(row, NOTE)
        elif lone and has_pairs and each is typed[0]:
            message = _(
                "Row %(row)s: “%(text)s” could be a title or a player with no partner. "
                "Delete it, or write it like “Rami & TBD”."
            )
            reading.problems.append(Invalid(message, row=row.number, text=excerpt(row.text)))
        else:
            yield each


def _from_line(row: Row, item: Row, columns: list[int]) -> Typed:
    cells = [cell for cell in item.cells if not is_contact(cell)]
    if len(cells) == 1 or (cells and _opens_with_team(cells[0], len(cells))):
        return Typed(row, *split_entry(", ".join(cells)))
    if len(cells) == 2 and len(players := split_names(cells[1])) > 1:
        return Typed(row, cells[0], players)
    if len(cells) == 2 and columns:
        team, *players = map(row.cell, columns)
        return Typed(row, team, players)
    if len(cells) == 3:
        return Typed(row, cells[0], cells[1:])
    return Typed(row, "", cells or list(filter(is_placeholder, item.cells)))


def _opens_with_team(cell: str, count: int) -> bool:
    """True of “Cedars: Rami” and “Cedars (Rami”, which a comma cut from the second player."""
    return count == 2 and (":" in cell or " - " in cell or cell.count("(") > cell.count(")"))


class _Field:
    """The entries so far."""

    def __init__(self, reading: Reading[EntryRow]) -> None:
        self.reading = reading
        self.by_player: dict[str, EntryRow] = {}
        self.by_team: dict[str, EntryRow] = {}

    def add(self, entry: EntryRow) -> None:
        if earlier := self._same_as(entry):
            text = entry.team or " & ".join(entry.players)
            self.reading.skipped.append(Skipped(entry.row, text, earlier.row))
            return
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
        self.reading.rows.append(entry)
        check_rows(len(self.reading.rows), MAX_ENTRIES)

    def _same_as(self, entry: EntryRow) -> EntryRow | None:
        earlier = self.by_player.get(player_key(entry.players[0]))
        if earlier and player_key(earlier.team) == player_key(entry.team):
            partners = (self.by_player.get(player_key(name)) for name in entry.players)
            return earlier if all(found is earlier for found in partners) else None
        return None
