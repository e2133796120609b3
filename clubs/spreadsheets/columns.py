"""Finds the sheet, the header row and the columns that an import needs."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, zip_longest

from clubs.spreadsheets.contents import FIGURES, content_of, mostly
from clubs.spreadsheets.headings import Vocabulary, column_for, is_heading, is_weak
from clubs.spreadsheets.reading import Refused
from clubs.spreadsheets.table import MAX_COLUMNS, Choices, Roles, Table
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets import files
from core.spreadsheets.limits import HEADING_ROWS
from core.spreadsheets.rows import Row, Sheet, excerpt
from core.text.names import name_key

# Further down, one familiar word is more likely somebody's name than a header.
_LONE_HEADING_ROWS = 6
_NUMBERED = re.compile(r"(\D{3,}?)\W*([12])")

Found = dict[str, list[int]]
"""Every column whose heading is in the vocabulary, by the word that the vocabulary has for it."""
Remembered = Mapping[str, Roles]
"""The roles that were chosen for earlier files, by `Table.signature`."""


class Subject(ABC):
    """What an import is of, and so which roles its columns can play."""

    name: str
    labels: dict[str, str]
    """Each role, and what a page calls it."""
    vocabulary: Vocabulary
    alternatives: Sequence[Sequence[Collection[str]]] = ()
    """For each fact, the sets of roles that can give it, of which a table may use one."""

    def rival_of(self, role: str, others: Iterable[str]) -> str | None:
        rivals = {
            rival
            for ways in self.alternatives
            if any(role in way for way in ways)
            for way in ways
            if role not in way
            for rival in way
        }
        return next((other for other in others if other in rivals), None)

    @abstractmethod
    def by_headings(self, table: Table, found: Found) -> Roles:
        """The roles that are sure."""

    @abstractmethod
    def missing(self, table: Table, *, chosen: bool) -> str | None:
        """A role without which the table cannot be read. `chosen` if someone set the roles."""

    @abstractmethod
    def by_contents(self, table: Table) -> Roles:
        """The table's roles, with a proposal for those that are missing."""

    def overlooked(self, table: Table) -> tuple[int, Roles] | None:
        """A column with no role that may change what the rows mean, and the roles if it does."""
        return None


class SheetNeeded(Refused):
    """Several sheets could be meant. Offer `sheets`, and read again with `sheet=`."""

    def __init__(self, sheets: list[str]) -> None:
        message = _(
            "Several sheets could be imported: %(sheets)s. Choose one, or save it by itself."
        )
        question = Invalid(message, sheets=", ".join(sheets))
        super().__init__([question], Table(Sheet([]), sheet_names=sheets))
        self.sheets = sheets


class ColumnNeeded(Invalid):
    """No column is known to have the role `values["column"]`. Read again with `columns=`."""


def read_sheets(source: bytes | str, *, encoding: str | None = None) -> list[Sheet]:
    return files.read_sheets(source, encoding=encoding, is_heading=is_heading)


def open_table(
    source: bytes | str, subject: Subject, choices: Choices, remembered: Remembered | None = None
) -> Table:
    """The table on the sheet named, or else on the one sheet that fits best."""
    try:
        sheets = read_sheets(source, encoding=choices.encoding)
    except Invalid as problem:
        raise Refused([problem], Table(Sheet([]))) from problem
    remembered = remembered or {}
    # A lone cell is a note, unless there is nothing else.
    sheets = [each for each in sheets if len(each.rows) + len(each.rows[0].filled) > 2] or sheets
    names = [sheet.name for sheet in sheets]
    if choices.sheet and len(sheets) > 1:
        sheets = [sheet for sheet in sheets if name_key(sheet.name) == name_key(choices.sheet)][:1]
        if not sheets:
            raise SheetNeeded(names)
    tables = [_table(Table(sheet), subject, choices, remembered) for sheet in sheets]
    fits = [(table.doubt is None and bool(table.roles), bool(table.roles)) for table in tables]
    best = [table for table, fit in zip(tables, fits, strict=True) if fit == max(fits)]
    if len(best) > 1:
        raise SheetNeeded([table.sheet.name for table in best])
    table = best[0]
    if choices.columns:
        unaided = _table(Table(table.sheet), subject, Choices(), remembered)
        if unaided.doubt or (unaided.header, unaided.roles) != (table.header, table.roles):
            table = replace(table, source_of_roles="chosen")
    left_out = frozenset(choices.leave_out or ())
    return replace(table, sheet_names=names, subject=subject.name, left_out=left_out)


def with_columns(table: Table, subject: Subject, columns: Mapping[str, str]) -> Table:
    """An open table, with these roles and no others."""
    chosen = _with_roles(table, subject, dict.fromkeys(subject.labels) | dict(columns), {})
    differs = table.doubt or chosen.roles != table.roles
    return replace(chosen, source_of_roles="chosen") if differs else chosen


def _table(bare: Table, subject: Subject, choices: Choices, remembered: Remembered) -> Table:
    table = replace(bare, header=_header(bare, subject, choices, remembered))
    return _with_roles(table, subject, choices.columns or {}, remembered)


def _with_roles(
    table: Table, subject: Subject, columns: Mapping[str, str | None], remembered: Remembered
) -> Table:
    table = replace(table, roles={}, doubt=None, warning=None)
    found = _found(table.header, subject.vocabulary)
    known = remembered.get(table.signature) if table.header else None
    if known is None:
        roles = subject.by_headings(table, found)
    else:
        roles = {role: at for role, at in known.items() if at < len(table.headings)}
        table = replace(table, source_of_roles="remembered")
    try:
        chosen = _chosen(table, subject, columns)
    except Invalid as doubt:
        return replace(table, roles=roles, doubt=doubt)
    given = {role: at for role, at in chosen.items() if at is not None}
    kept = {
        role: at
        for role, at in roles.items()
        if role not in chosen and at not in given.values() and not subject.rival_of(role, given)
    }
    table = replace(table, roles=kept | given)
    for role in given:
        if rival := subject.rival_of(role, given):
            return replace(table, doubt=_alike(table, given[role], given[rival]))
    if known is None and (clash := _clash(table, found, kept)):
        return replace(table, doubt=clash)
    return _doubted(table, subject, chosen=bool(chosen) or known is not None)


def _doubted(table: Table, subject: Subject, *, chosen: bool) -> Table:
    """A doubt comes with a proposal, unless someone has set the roles."""
    if role := subject.missing(table, chosen=chosen):
        roles = table.roles if chosen else subject.by_contents(table)
        proposed = replace(table, roles=roles)
        table = replace(proposed, doubt=_question(table, proposed, subject, role))
    if (overlooked := subject.overlooked(table)) is None:
        return table
    index, roles = overlooked
    message = _("The column “%(heading)s” may change what the rows mean. Check its role.")
    remark = Invalid(message, heading=excerpt(table.headings[index]))
    if chosen:
        return replace(table, warning=remark)
    return replace(table, roles=roles, doubt=table.doubt or remark)


def _question(sure: Table, proposed: Table, subject: Subject, role: str) -> Invalid:
    added = proposed.roles.keys() - sure.roles.keys()
    if not (sure.header and added) or subject.missing(proposed, chosen=True):
        return _missing(sure, role)
    if added == {role}:
        message = _("The header has no column “%(column)s”, but “%(heading)s” may be it. Check.")
        return ColumnNeeded(message, column=role, heading=proposed.heading(role))
    message = _("It is not certain what each column holds. Check the proposed columns.")
    return ColumnNeeded(message, column=role)


def _chosen(
    table: Table, subject: Subject, columns: Mapping[str, str | None]
) -> dict[str, int | None]:
    chosen: dict[str, int | None] = {}
    for role, heading in columns.items():
        if role not in subject.labels:
            raise Invalid(
                _("“%(role)s” is not a column's role. The roles are: %(roles)s."),
                role=excerpt(role),
                roles=", ".join(subject.labels),
            )
        index = _place_of(heading, table) if heading else None
        if heading and index is None:
            raise _missing(table, excerpt(heading))
        if index is not None and index in chosen.values():
            raise Invalid(_("The column “%(column)s” has two roles. Give it one."), column=heading)
        chosen[role] = index
    return chosen


def _place_of(heading: str, table: Table) -> int | None:
    numbers = [f"#{number}" for number in range(1, len(table.headings) + 1)]
    for spellings in (numbers, table.headings):
        if heading in spellings:
            return spellings.index(heading)
    keys, key = list(map(name_key, table.headings)), name_key(heading)
    return keys.index(key) if key in keys else None


def _clash(table: Table, found: Found, guessed: Roles) -> Invalid | None:
    for places in found.values():
        used = [at for at in places if at in guessed.values()]
        spare = [at for at in places if at not in table.roles.values()]
        if used and spare:
            return _alike(table, used[0], spare[0])
    return None


def _alike(table: Table, first: int, second: int) -> Invalid:
    return Invalid(
        _("Row %(row)s: the columns “%(first)s” and “%(second)s” mean the same. Use one."),
        row=table.header.number if table.header else 1,
        first=excerpt(table.headings[first]),
        second=excerpt(table.headings[second]),
    )


def _missing(table: Table, column: str) -> Invalid:
    if table.header is None:
        return ColumnNeeded(
            _("No header was found, and so no column “%(column)s”. Say what each column holds."),
            column=column,
        )
    return ColumnNeeded(
        _(
            "Row %(row)s: the header has no column “%(column)s”. It reads “%(text)s”. "
            "Say what each column holds."
        ),
        row=table.header.number,
        column=column,
        text=excerpt(table.header.text),
    )


def _found(header: Row | None, vocabulary: Vocabulary) -> Found:
    cells = header.cells[:MAX_COLUMNS] if header else ()
    found: Found = {}
    for index, cell in enumerate(cells):
        if cell and (word := column_for(cell, vocabulary)):
            found.setdefault(word, []).append(index)
    return {
        word: [at for at in places if not is_weak(cells[at])] or places
        for word, places in found.items()
    }


def _header(bare: Table, subject: Subject, choices: Choices, remembered: Remembered) -> Row | None:
    top = list(_candidates(bare.sheet.rows[:HEADING_ROWS], subject.vocabulary))
    if choices.header_row is not None:
        return next((row for row in reversed(top) if row.number == choices.header_row), None)
    asked = {name_key(text) for text in (choices.columns or {}).values() if text and text[0] != "#"}
    for row in top:
        if asked and asked <= {name_key(cell[:200]) for cell in row.cells[:MAX_COLUMNS]}:
            return row
        if remembered and replace(bare, header=row).signature in remembered:
            return row
    familiar = _familiar_header(top, subject.vocabulary)
    if familiar and len(familiar.filled) > 1:
        return familiar
    start = familiar.number if familiar else 0
    first = next((row for row in top if row.number > start and _is_wide(row, bare)), None)
    return first if first and _heads_columns(replace(bare, header=first)) else familiar


def _candidates(rows: list[Row], vocabulary: Vocabulary) -> Iterator[Row]:
    """Each row, and each pair such as “Team A” over “Player 1” that says more as one."""
    for above, row in zip([None, *rows], rows, strict=False):
        yield row
        if above and len(above.filled) > 1 and sum(map(is_heading, row.filled[:50])) > 1:
            padded = [*above.cells, *[""] * len(row.cells)]
            spread: Iterator[str] = accumulate(padded, lambda a, b: b.strip() or a)
            own = zip_longest(above.cells, row.cells, fillvalue="")
            cells = (f"{s} {b}" if b.strip() else a for s, (a, b) in zip(spread, own, strict=False))
            joined = Row(row.number, tuple(cells))
            if len(_found(joined, vocabulary)) > max(
                len(_found(each, vocabulary)) for each in (above, row)
            ):
                yield joined


def _familiar_header(rows: list[Row], vocabulary: Vocabulary) -> Row | None:
    best, most = None, 0
    for position, row in enumerate(rows):
        found = _found(row, vocabulary)
        if len(found) == 1 and (position >= _LONE_HEADING_ROWS or _is_data(row, found)):
            continue
        # A title such as “Players” gives way to a header as short as “Name, Phone”.
        after_lone = best is not None and len(best.filled) == 1
        under_title = after_lone and (len(row.filled) > 1 or "name" in found)
        if len(found) > most or (found and under_title):
            best, most = row, len(found)
    return best


def _is_data(row: Row, found: Found) -> bool:
    """Alone in its row, “Player 2” is a stand-in for a name. Beside a date, so is “Team A”."""
    if any(content_of(cell[:200]) == "date" for cell in row.filled[:50]):
        return True
    if "player_1" in found:
        return len(row.filled) == 1 and row.text.endswith("1")
    return bool(found.keys() & {"player_2", "player_3"}) and len(row.filled) == 1


def _is_wide(row: Row, table: Table) -> bool:
    widths = Counter(len(each.filled) for each in table.sample)
    return len(row.filled) >= max(2, widths.most_common(1)[0][0] * 2 / 3)


def _heads_columns(table: Table) -> bool:
    """Whether a row of unknown words is a header: over figures, or as “Speler 1, Speler 2”."""
    cells = [cell.strip()[:200] for cell in table.header.cells[:50]] if table.header else []
    if not any(len(row.filled) > 1 for row in table.sample):
        return False
    for at, content in enumerate(map(content_of, cells)):
        # “Nom et prénom” reads like a pair, but does not stand over pairs.
        if content in FIGURES or content == "pair" == mostly(table.values(at)):
            return False
    stems = Counter(match[1] for cell in set(cells) if (match := _NUMBERED.fullmatch(cell)))
    if 2 in stems.values() and not any(map(_NUMBERED.fullmatch, table.sample[0].filled)):
        return True
    return any(cell and mostly(table.values(at)) in FIGURES for at, cell in enumerate(cells))
