"""CSV, its relatives and pasted text, as rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.formulas import unguard
from core.spreadsheets.limits import EXCEL_ROWS, HEADING_ROWS, check_cells, check_rows
from core.spreadsheets.rows import Row, Sheet

# In order of preference: the earlier ones are less likely to be part of a name.
DELIMITERS = "\t;؛,،|"
_SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*\n', re.IGNORECASE)
_LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")


def read_delimited(text: str, is_heading: Callable[[str], bool]) -> Sheet:
    text = _LINE_END.sub("\n", text, count=2 * EXCEL_ROWS)
    if (line_ends := text.count("\n")) > EXCEL_ROWS + 1:
        check_rows(line_ends)
    declared = _SEP_LINE.match(text)
    # Excel does not show the sep= line, so it has no row number.
    lines = io.StringIO(text[declared.end() :] if declared else text).readlines()
    delimiter = declared[1] if declared else _find_delimiter(lines, is_heading)
    used = [line for line in lines if line.strip(delimiter + " \n")]
    check_cells(sum(line.count(delimiter) for line in used))
    guarded = "'" in text
    rows = []
    for number, cells in _records(lines, delimiter):
        if "".join(cells).strip():
            rows.append(Row(number, tuple(map(unguard, cells) if guarded else cells)))
            check_rows(len(rows), spare=HEADING_ROWS)
    return Sheet(rows, delimiter=delimiter)


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    while (start := reader.line_num) < len(lines):
        number += 1
        try:
            cells = next(reader)
        except csv.Error:
            line = lines[start]
            if len(line) > csv.field_size_limit():
                raise Invalid(_("Row %(row)s is too long to be read."), row=number) from None
            if reader.line_num > start + 1 or line.count('"') % 2:
                raise Invalid(
                    _("Row %(row)s opens a quotation mark and does not close it."), row=number
                ) from None
            # Typed by hand, as in: "Abu Ali" Haddad
            cells = _split(line, delimiter)
        yield number, cells


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _find_delimiter(lines: list[str], is_heading: Callable[[str], bool]) -> str:
    """The one that reveals a header, or else that splits the most lines alike."""
    sample = [line[:4000] for line in islice(filter(str.strip, lines), HEADING_ROWS)]

    def merit(delimiter: str) -> tuple[int, int]:
        split = [cells for line in sample if len(cells := _split(line, delimiter)) > 1]
        headings = max((sum(map(is_heading, cells)) for cells in split), default=0)
        # A tab at the end of a line is a stray one.
        widths = Counter(len(cells) for cells in split if "".join(cells[1:]).strip())
        return headings if headings > 1 else 0, max(widths.values(), default=0)

    best = max(DELIMITERS, key=merit)
    if any(merit(best)):
        return best
    return next((mark for mark in ",;" if any(mark in line for line in sample)), ",")
