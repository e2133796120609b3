"""The cells of a workbook, as text.

openpyxl streams an xlsx sheet, so the limits can stop it. Nothing streams xls or ods, so those are
read in a process that can be stopped.
"""

import io
import json
import subprocess
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import date, time
from itertools import islice
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.utils.escape import unescape

from core.errors import Invalid, Refusal, TooLarge
from core.errors import gettext_noop as _
from core.spreadsheets.limits import (
    EXCEL_ROWS,
    HEADING_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    check_cells,
    check_rows,
)
from core.spreadsheets.rows import Row, Sheet

_OPEN_DOCUMENT = "content.xml"
_CONVERSION_SECONDS = 60
_OTHER_ARCHIVES = {
    "xl/workbook.bin": "xlsb",
    "word/document.xml": "Word",
    "Index/Document.iwa": "Numbers",
}
# Real sheets pack about ten to one.
_MAX_PACKING = 100
_MAX_PARTS = 2_000
# Cells that hold only a format take time but no memory, so this many count as one.
_BLANKS_TO_A_CELL = 20

Rows = Iterable[tuple[int, Sequence[object]]]

# They are about styles and extensions, which an import does not need.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def other_format(name: str) -> Invalid:
    return Invalid(
        _("%(format)s files cannot be imported. Save the table as xlsx or CSV, or paste it."),
        format=name,
    )


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive, len(data))
            if _OPEN_DOCUMENT in archive.namelist():
                return read_converted(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        with closing(book):
            return list(_as_text(_visible_sheets(book)))
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Invalid(
            _("This xlsx file is damaged. Open it and save it again, as xlsx or CSV.")
        ) from error


def _check_archive(archive: zipfile.ZipFile, packed: int) -> None:
    # zipfile never gives more of a part than its declared size, so the sizes can be trusted.
    parts = archive.infolist()
    allowed = min(MAX_UNPACKED_BYTES, max(5 * MEGABYTE, packed * _MAX_PACKING))
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > allowed:
        raise TooLarge(
            _("This xlsx file is too large once unpacked. Save the sheet you need as CSV.")
        )
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise ValueError("compressed in a way that xlsx does not allow")
    names = archive.namelist()
    for part, name in _OTHER_ARCHIVES.items():
        if part in names:
            raise other_format(name)
    if "_rels/.rels" not in names and _OPEN_DOCUMENT not in names:
        raise other_format("ZIP")


def read_converted(data: bytes) -> list[Sheet]:
    """An xls or ods file."""
    command = [sys.executable, "-m", "core.spreadsheets.converter"]
    root = Path(__file__).parents[2]
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(
            command, input=data, capture_output=True, cwd=root, timeout=_CONVERSION_SECONDS
        )
        if done.returncode == 0:
            return list(_as_text(json.loads(done.stdout)))
    raise Invalid(
        _(
            "This file (xls or ods) is damaged, is too large, or has a password. "
            "Save it as xlsx or CSV, without a password."
        )
    )


def _visible_sheets(book: Workbook) -> Iterator[tuple[str, Rows]]:
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # The size that a sheet declares is often wrong, and openpyxl would stop there.
            sheet.reset_dimensions()
            yield sheet.title, enumerate(islice(sheet.values, EXCEL_ROWS), 1)


def _as_text(sheets: Iterable[tuple[str, Rows]]) -> Iterator[Sheet]:
    kept = seen = 0
    for name, numbered in sheets:
        rows = []
        for number, values in numbered:
            cells = list(map(_text, values))
            while cells and not cells[-1].strip():
                cells.pop()
            kept, seen = kept + len(cells), seen + len(values) + 1
            check_cells(max(kept, seen // _BLANKS_TO_A_CELL))
            if cells:
                rows.append(Row(number, tuple(cells)))
                check_rows(len(rows), spare=HEADING_ROWS)
        yield Sheet(rows, name)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return unescape(value) if "_x" in value else value
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    # Excel shows fifteen digits, and stores the rounding noise beyond them.
    return f"{value:.15g}" if isinstance(value, float) else str(value).upper()
