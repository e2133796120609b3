"""Finds the sheet, the header row and the columns that an import needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from clubs.spreadsheets.headings import Vocabulary, column_for, is_heading, is_weak
from clubs.spreadsheets.rows import Skipped, skip
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets import files
from core.spreadsheets.limits import HEADING_ROWS
from core.spreadsheets.rows import Row, Sheet, excerpt
from core.text.names import name_key

# Further down, one familiar word is more likely somebody's name than a header.
_LONE_HEADING_ROWS = 6
_MAX_COLUMNS = 500


class SheetNeeded(Invalid):
    """Several sheets could be meant. Offer `sheets`, and read again with `sheet=`."""

    def __init__(self, sheets: list[str]) -> None:
        super().__init__(
            _("Several sheets could be imported: %(sheets)s. Choose one, or save it by itself."),
            sheets=", ".join(sheets),
        )
        self.sheets = sheets


def read_sheets(source: bytes | str, *, encoding: str | None = None) -> list[Sheet]:
    return files.read_sheets(source, encoding=encoding, is_heading=is_heading)


def entry_header(*, arabic: bool = False) -> list[str]:
    return ["الفريق", "اللاعب 1", "اللاعب 2"] if arabic else ["team", "player 1", "player 2"]


def result_header(*, arabic: bool = False) -> list[str]:
    if arabic:
        return ["التاريخ", "أ1", "أ2", "ب1", "ب2", "نقاط أ", "نقاط ب", "الفائز"]
    return ["date", "a1", "a2", "b1", "b2", "score_a", "score_b", "winner"]


@dataclass(frozen=True)
class Table:
    """A sheet and its header, if it has one. `columns` holds every place each was found."""

    sheet: Sheet
    header: Row | None
    columns: dict[str, list[int]]

    def index(self, *columns: str) -> int | None:
        """Where the first of these columns that the header has is."""
        places = next((self.columns[name] for name in columns if name in self.columns), None)
        if self.header is None or places is None:
            return None
        cells = self.header.cells
        plain = [place for place in places if not is_weak(cells[place])] or places
        if len(plain) > 1:
            raise Invalid(
                _("Row %(row)s: the columns “%(first)s” and “%(second)s” mean the same. Keep one."),
                row=self.header.number,
                first=excerpt(cells[plain[0]]),
                second=excerpt(cells[plain[1]]),
            )
        return plain[0]

    def missing(self, column: str) -> Invalid:
        header = self.header or self.sheet.rows[0]
        return Invalid(
            _("Row %(row)s: the header has no column “%(column)s”. It reads “%(text)s”."),
            row=header.number,
            column=column,
            text=excerpt(header.text),
        )

    def body(self, skipped: list[Skipped]) -> Iterator[Row]:
        """The rows under the header. Titles and repeats of the header are added to `skipped`."""
        header = self.header
        if header is None:
            yield from self.sheet.rows
            return
        typed = self.sheet.delimiter not in ("", "\t")
        for row in self.sheet.rows:
            if row is header:
                continue
            if row.number < header.number:
                skipped.append(skip(row))
            elif row.cells == header.cells:
                skipped.append(skip(row, repeats=header.number))
            elif typed and 1 < len(header.cells) < len(row.cells) and _overflows(row, header):
                raise Invalid(
                    _(
                        "Row %(row)s has more cells than the header. "
                        "Put quotation marks around a value that contains “%(delimiter)s”."
                    ),
                    row=row.number,
                    delimiter=self.sheet.delimiter,
                )
            else:
                yield row


def _overflows(row: Row, header: Row) -> bool:
    return any(map(str.strip, row.cells[len(header.cells) :]))


def find_table(
    sheets: list[Sheet], vocabulary: Vocabulary, fit: Callable[[Table], int], sheet: str | None
) -> Table:
    """The table on the sheet named, or else on the one sheet that fits best."""
    if sheet and len(sheets) > 1:
        named = [each for each in sheets if name_key(each.name) == name_key(sheet)]
        if not named:
            raise SheetNeeded([each.name for each in sheets])
        sheets = named[:1]
    tables = [_find_header(each, vocabulary) for each in sheets]
    best_fit = max(map(fit, tables))
    best = [table for table in tables if fit(table) == best_fit]
    if len(best) > 1:
        raise SheetNeeded([table.sheet.name for table in best])
    return best[0]


def _find_header(sheet: Sheet, vocabulary: Vocabulary) -> Table:
    best = Table(sheet, None, {})
    for position, row in enumerate(sheet.rows[:HEADING_ROWS]):
        columns: dict[str, list[int]] = {}
        for index, cell in enumerate(row.cells[:_MAX_COLUMNS]):
            if cell and (column := column_for(cell, vocabulary)):
                columns.setdefault(column, []).append(index)
        if len(columns) == 1 and (position >= _LONE_HEADING_ROWS or _is_stand_in(row, columns)):
            continue
        # A title such as “Players” gives way to a header as short as “Name, Phone”.
        after_lone = best.header is not None and len(best.header.filled) == 1
        under_title = after_lone and (len(row.filled) > 1 or "name" in columns)
        if len(columns) > len(best.columns) or (columns and under_title):
            best = Table(sheet, row, columns)
    return best


def _is_stand_in(row: Row, columns: dict[str, list[int]]) -> bool:
    """Alone in its row, “Player 2” is a stand-in for a name."""
    if "player_1" in columns:
        return len(row.filled) == 1 and row.text.endswith("1")
    return bool(columns.keys() & {"player_2", "player_3"})
