"""Tells a file's format from its content, whatever it is called."""

import codecs
import re
from collections.abc import Callable
from dataclasses import replace

import chardet

from core.errors import Invalid, TooLarge
from core.errors import gettext_noop as _
from core.spreadsheets.delimited import read_delimited
from core.spreadsheets.limits import MAX_BYTES, MEGABYTE
from core.spreadsheets.rows import Sheet, excerpt
from core.spreadsheets.workbook import other_format, read_converted, read_workbook

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256", "cp1252")
"""Those that a file may be guessed to be in. Any other can be asked for by name."""
# Python also has codecs that no file is saved in, and some of those take hours over 20 MB.
_FAMILIES = ("utf-8", "utf-16", "utf-32", "ascii", "cp", "iso8859", "mac-", "koi8", "gb", "euc")

_OTHER_FORMATS = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|meta)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")
# Left by a copy from a chat or a terminal. A fence or a rule becomes an empty row.
_DECORATION = re.compile(r"^```\w*|^\|[-:| ]+\|(?=\r?$)|\x1b\[[\d;]*m", re.MULTILINE)


def read_sheets(
    source: bytes | str,
    *,
    encoding: str | None = None,
    is_heading: Callable[[str], bool] = lambda cell: False,
) -> list[Sheet]:
    """Every visible sheet that holds something; there is at least one.

    `is_heading` knows the headings that are expected, which helps to find a text's delimiter.
    """
    if len(source) > MAX_BYTES:
        raise TooLarge(
            _("A file has at most %(limit)s MB. Split it and import each part."),
            limit=MAX_BYTES // MEGABYTE,
        )
    if isinstance(source, str):
        found = [_read_text(source, is_heading)]
    elif source.startswith(_ZIP):
        found = read_workbook(source)
    elif source.startswith(_OLD_OFFICE):
        found = read_converted(source)
    else:
        _refuse_other_formats(source)
        text, encoding = _decode(source, encoding)
        found = [replace(_read_text(text, is_heading), encoding=encoding)]
    sheets = [sheet for sheet in found if sheet.rows]
    if not sheets:
        raise Invalid(_("There is nothing to import: the file or text is empty."))
    return sheets


def _refuse_other_formats(data: bytes) -> None:
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise other_format(name)


def _decode(data: bytes, chosen: str | None) -> tuple[str, str]:
    encoding = (
        chosen
        or chardet.detect(
            data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise _not_text()
    try:
        if not codecs.lookup(encoding).name.startswith(_FAMILIES):
            raise LookupError(encoding)
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        raise Invalid(
            _("Row %(row)s has letters that cannot be read. Save the file as xlsx or CSV UTF-8."),
            row=len(data[: error.start + 1].splitlines()),
        ) from None
    except (LookupError, ValueError):
        raise Invalid(
            _("“%(text)s” is not an encoding. Try utf-8, cp1256 or cp1252."), text=excerpt(encoding)
        ) from None


def _not_text() -> Invalid:
    return Invalid(_("This is not a spreadsheet or a list. Use a CSV or xlsx file."))


def _read_text(text: str, is_heading: Callable[[str], bool]) -> Sheet:
    text = text.lstrip("\ufeff").replace("\x00", "").rstrip("\x1a")
    if _MARKUP.match(text):
        raise other_format("HTML/XML")
    if _JSON.match(text):
        raise other_format("JSON")
    if _BINARY.search(text):
        raise _not_text()
    return read_delimited(_DECORATION.sub("", text), is_heading)
