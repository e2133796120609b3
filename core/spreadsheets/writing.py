"""Rows to files that open correctly in Excel."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet.worksheet import Worksheet

from core.spreadsheets.formulas import guard

Value = str | int | float | Decimal | date | datetime | None

CSV_CONTENT_TYPE = "text/csv; charset=utf-8"
XLSX_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_BATCH = 1000
_END_OF_ROWS = b"</sheetData>"
# What XML cannot hold, and text that would be taken for the escape of such a character.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_NOT_IN_TITLE = re.compile(r"[\\/?*:\[\]\x00-\x1f\ufffe\uffff]")


def stream_csv(header: Sequence[str], rows: Iterable[Sequence[Value]]) -> Iterator[bytes]:
    # Without the mark, Excel reads Arabic in the computer's legacy encoding.
    yield codecs.BOM_UTF8
    remaining = chain([header], rows)
    while batch := list(islice(remaining, _BATCH)):
        buffer = io.StringIO()
        csv.writer(buffer).writerows(map(_csv_value, row) for row in batch)
        yield buffer.getvalue().encode("utf-8", "replace")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Value]]) -> bytes:
    return b"".join(stream_csv(header, rows))


def _csv_value(value: Value) -> Value:
    return guard(value) if isinstance(value, str) else value


def write_xlsx(
    header: Sequence[str],
    rows: Iterable[Sequence[Value]],
    *,
    title: str = "Kaboot",
    right_to_left: bool = False,
) -> bytes:
    """Excel has no time zones, so a datetime with one is written as text, with its offset."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet(_NOT_IN_TITLE.sub(" ", title)[:31].strip("' ") or "Kaboot")
    sheet.sheet_view.rightToLeft = right_to_left
    sheet.freeze_panes = "A2"
    remaining = iter(rows)
    sample = list(islice(remaining, _BATCH))
    for index in range(len(header)):
        longest = max(len(str(row[index])) for row in (header, *sample) if index < len(row))
        sheet.column_dimensions[get_column_letter(index + 1)].width = min(max(longest + 3, 8), 50)
    headings = [_text_cell(sheet, str(heading)) for heading in header]
    for heading in headings:
        heading.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(headings)
    cell = lru_cache(10_000, typed=True)(partial(_cell_xml, sheet))
    texts = ([_zoned_as_text(value) for value in row] for row in chain(sample, remaining))
    lines = [_row_xml(number, map(cell, row)) for number, row in enumerate(texts, 2)]
    book.save(file := io.BytesIO())
    return _with_rows(file, "".join(lines))


def _with_rows(book: io.BytesIO, rows: str) -> bytes:
    """openpyxl has made all but the rows, for which it would take ten times as long."""
    with (
        ZipFile(book) as old,
        ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            if name.startswith("xl/worksheets/"):
                part = part.replace(_END_OF_ROWS, rows.encode() + _END_OF_ROWS)
            new.writestr(name, part)
    return file.getvalue()


def _zoned_as_text(value: Value) -> Value:
    return str(value) if isinstance(value, datetime) and value.tzinfo else value


def _row_xml(number: int, cells: Iterable[str]) -> str:
    placed = (
        f'<c r="{get_column_letter(column)}{number}" {cell}</c>'
        for column, cell in enumerate(cells, 1)
        if cell
    )
    return f'<row r="{number}">{"".join(placed)}</row>'


def _cell_xml(sheet: Worksheet, value: Value) -> str:
    """From after the cell's address to before its closing tag."""
    if value is None or value == "":
        return ""
    if isinstance(value, str):
        cell = _text_cell(sheet, value)
        text = f'<is><t xml:space="preserve">{escape(str(cell.value))}</t></is>'
        return f's="{cell.style_id}" t="inlineStr">{text}'
    stored: Any = value
    cell = WriteOnlyCell(sheet, stored)
    # Adding 0 makes True a 1.
    number = to_excel(value) if isinstance(value, date) else value + 0  # type: ignore[no-untyped-call]
    return f's="{cell.style_id}" t="{"b" if isinstance(value, bool) else "n"}"><v>{number}</v>'


def _text_cell(sheet: Worksheet, text: str) -> Cell:
    cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda char: f"_x{ord(char[0]):04X}_", text))
    cell.data_type = "s"
    # So that it is still text after somebody edits the cell.
    cell.quotePrefix = text.startswith(("=", "+", "-", "@", "#"))
    return cell
