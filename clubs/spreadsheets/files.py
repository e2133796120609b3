"""Tells a file's format from its content, whatever it is called."""

import re

from clubs.spreadsheets.decoding import decode
from clubs.spreadsheets.delimited import read_delimited
from clubs.spreadsheets.limits import MAX_BYTES, MEGABYTE
from clubs.spreadsheets.rows import Sheet
from clubs.spreadsheets.workbook import other_format, read_workbook
from core.errors import Invalid, TooLarge
from core.errors import gettext_noop as _

_OTHER_FORMATS = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|meta)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")
# Left by a copy from a chat or a terminal. A fence or a rule becomes an empty row.
_DECORATION = re.compile(r"^```\w*|^\|[-:| ]+\|(?=\r?$)|\x1b\[[\d;]*m", re.MULTILINE)


def read_sheets(source: bytes | str) -> list[Sheet]:
    """Every visible sheet that holds something; there is at least one."""
    if len(source) > MAX_BYTES:
        raise TooLarge(
            _("A file has at most %(limit)s MB. Split it and import each part."),
            limit=MAX_BYTES // MEGABYTE,
        )
    found = [_read_text(source)] if isinstance(source, str) else _read_file(source)
    sheets = [sheet for sheet in found if sheet.rows]
    if not sheets:
        raise Invalid(_("There is nothing to import: the file or text is empty."))
    return sheets


def _read_file(data: bytes) -> list[Sheet]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    if data.startswith(_OLD_OFFICE):
        raise Invalid(
            _(
                "This is an old Excel file (xls), or one with a password. "
                "Save it as xlsx or CSV, without a password."
            )
        )
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise other_format(name)
    return [_read_text(decode(data))]


def _read_text(text: str) -> Sheet:
    text = text.lstrip("\ufeff").replace("\x00", "").rstrip("\x1a")
    if _MARKUP.match(text):
        raise other_format("HTML/XML")
    if _JSON.match(text):
        raise other_format("JSON")
    if _BINARY.search(text):
        raise Invalid(_("This is not a spreadsheet or a list. Use a CSV or xlsx file."))
    return read_delimited(_DECORATION.sub("", text))
