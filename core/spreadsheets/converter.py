"""A program that reads an xls or ods file on standard input, and prints its sheets as JSON.

python-calamine allocates a sheet's whole rectangle, so one stray cell in a far corner ends the
process that reads it. `workbook.py` therefore runs this as a process of its own.
"""

import io
import json
import sys
from collections.abc import Iterator

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from core.spreadsheets.limits import MAX_CELLS, MAX_UNPACKED_BYTES, MEGABYTE

MEMORY = 1024 * MEGABYTE


def _sheets(data: bytes) -> Iterator[tuple[str, list[tuple[int, object]]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
                raise MemoryError
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            yield about.name, [(number, row) for number, row in rows if set(row) != {""}]


def main() -> None:
    if sys.platform == "linux":  # the others do not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    sheets = list(_sheets(sys.stdin.buffer.read()))
    text = json.dumps(sheets, default=lambda value: str(value).removesuffix(" 00:00:00"))
    if len(text) > MAX_UNPACKED_BYTES:
        raise MemoryError
    sys.stdout.write(text)


if __name__ == "__main__":
    main()
