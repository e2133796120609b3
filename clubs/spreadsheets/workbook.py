"""The cells of an xlsx file, as text.

The sheets go straight through expat: openpyxl takes several times as long over a long history,
and has no way to bound what a small file makes it allocate.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable
from datetime import timedelta
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from clubs.spreadsheets.limits import (
    HEADING_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    check_cells,
    check_rows,
)
from clubs.spreadsheets.rows import Row, Sheet
from core.errors import Invalid, TooLarge
from core.errors import gettext_noop as _

Attributes = dict[str, str]

_OTHER_ARCHIVES = {
    "content.xml": "OpenDocument (ods)",
    "xl/workbook.bin": "xlsb",
    "word/document.xml": "Word",
    "Index/Document.iwa": "Numbers",
}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    ArithmeticError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
)
# Real sheets pack about ten to one.
_MAX_PACKING = 100
_MAX_PARTS = 2_000
_MAX_INDEX_ELEMENTS = 500_000
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


def other_format(name: str) -> Invalid:
    return Invalid(
        _("%(format)s files cannot be imported. Save the table as xlsx or CSV, or paste it."),
        format=name,
    )


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive, len(data))
            return _read_sheets(archive)
    except _DAMAGE as error:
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
    if "_rels/.rels" not in names:
        raise other_format("ZIP")


def _read_sheets(archive: zipfile.ZipFile) -> list[Sheet]:
    book_path = dict(_links(archive, "").values())["officeDocument"]
    book, links = _elements(archive, book_path), _links(archive, book_path)
    parts = dict(links.values())
    cells = _Cells(
        date_styles=_date_styles(_elements(archive, parts["styles"]) if "styles" in parts else []),
        from_1904=any(found.get("date1904") in ("1", "true") for _tag, found in book),
    )
    if "sharedStrings" in parts:
        cells.read(archive, parts["sharedStrings"])
    visible = {
        links[found["id"]]: found["name"]
        for tag, found in book
        if tag == "sheet" and found.get("state", "visible") == "visible"
    }
    names = {path: name for (kind, path), name in visible.items() if kind == "worksheet"}
    return [Sheet(cells.read(archive, path), name) for path, name in names.items()]


def _parse(
    archive: zipfile.ZipFile,
    path: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    def refuse_doctype(*_declaration: object) -> None:
        raise ValueError("a workbook declares no entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    with archive.open(path) as part:
        while chunk := part.read(4 * MEGABYTE):
            parser.Parse(chunk, False)
    parser.Parse(b"", True)


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _elements(archive: zipfile.ZipFile, path: str) -> list[tuple[str, Attributes]]:
    """The tags of one of the small parts that describe the workbook, in order."""
    found: list[tuple[str, Attributes]] = []

    def start(tag: str, attributes: Attributes) -> None:
        found.append((_local(tag), {_local(key): value for key, value in attributes.items()}))
        if len(found) > _MAX_INDEX_ELEMENTS:
            raise ValueError("too many elements")

    _parse(archive, path, start)
    return found


def _links(archive: zipfile.ZipFile, path: str) -> dict[str, tuple[str, str]]:
    """The kind and path of each part that this one refers to, by id."""
    folder, name = posixpath.split(path)
    return {
        link["Id"]: (
            posixpath.basename(link["Type"]),
            posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
        )
        for tag, link in _elements(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
        if tag == "Relationship"
    }


def _date_styles(styles: list[tuple[str, Attributes]]) -> set[str]:
    formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    dates: list[bool] = []
    section = ""
    for tag, found in styles:
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            formats[found["numFmtId"]] = found["formatCode"][:255]
        elif (section, tag) == ("cellXfs", "xf"):
            dates.append(is_date_format(formats.get(found.get("numFmtId", "0"), "")))
    return {str(index) for index, is_date in enumerate(dates) if is_date}


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


class _Cells:
    """Reads the shared strings, and then each sheet."""

    def __init__(self, *, date_styles: set[str], from_1904: bool) -> None:
        self.date_styles = date_styles
        self.epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        self.strings: list[str] = []
        self.rows: list[Row] = []
        self.cells: list[str] = []
        self.cell: Attributes = {}
        self.text: list[str] = []
        self.row_number = self.column = self.cells_kept = 0
        self.in_text = self.in_phonetics = False

    def read(self, archive: zipfile.ZipFile, path: str) -> list[Row]:
        self.rows, self.row_number = [], 0
        _parse(archive, path, self.start, self.end, self.characters)
        return self.rows

    def start(self, tag: str, attributes: Attributes) -> None:
        if ":" in tag:
            tag = _local(tag)
        if tag == "c":
            self.cell = attributes
            self.text.clear()
        elif tag == "v" or tag == "t":
            self.in_text = not self.in_phonetics
        elif tag == "row":
            self.row_number = int(attributes.get("r", self.row_number + 1))
            self.cells, self.column = [], 0
        elif tag == "rPh":
            self.in_phonetics = True

    def characters(self, text: str) -> None:
        if self.in_text:
            self.text.append(text)

    def end(self, tag: str) -> None:
        self.in_text = False
        if ":" in tag:
            tag = _local(tag)
        if tag == "c":
            self.end_cell()
        elif tag == "row":
            self.cells_kept += len(self.cells)
            check_cells(self.cells_kept)
            if any(map(str.strip, self.cells)):
                self.rows.append(Row(self.row_number, tuple(self.cells)))
                check_rows(len(self.rows), spare=HEADING_ROWS)
        elif tag == "si":
            self.strings.append(_unescape("".join(self.text)))
            self.text.clear()
            check_cells(len(self.strings))
        elif tag == "rPh":
            self.in_phonetics = False

    def end_cell(self) -> None:
        letters = self.cell.get("r", "").rstrip("0123456789")
        self.column = column_index_from_string(letters) if letters else self.column + 1
        if self.text:
            if (gap := self.column - 1 - len(self.cells)) > 0:
                self.cells += [""] * gap
            self.cells.append(self.value("".join(self.text)))

    def value(self, text: str) -> str:
        kind = self.cell.get("t", "n")
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":
            return "TRUE" if text == "1" else "FALSE"
        if kind != "n":
            return _unescape(text)
        if self.cell.get("s", "0") in self.date_styles and 0 <= float(text) < 100_000:
            moment = from_excel(float(text), self.epoch)
            if moment is not None and not isinstance(moment, timedelta):
                return moment.isoformat().removesuffix("T00:00:00")
        # Excel shows fifteen digits, and stores the rounding noise beyond them.
        return text if text.isdigit() else f"{float(text):.15g}"
