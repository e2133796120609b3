"""A table as a file to save."""

import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from core.errors import NotFound
from core.spreadsheets.writing import (
    CSV_CONTENT_TYPE,
    XLSX_CONTENT_TYPE,
    Value,
    write_csv,
    write_xlsx,
)
from core.text.names import tidy

_UNSAFE_IN_FILENAME = re.compile(r'[\\/:*?"<>|%;]')


def download(
    *, kind: str, name: str, header: Sequence[str], rows: Iterable[Sequence[Value]]
) -> HttpResponse:
    """`kind` is csv or xlsx. `name`, which may be anyone's text, names the file and the sheet."""
    stem = tidy(_UNSAFE_IN_FILENAME.sub(" ", name))[:100].strip(". ") or "kaboot"
    if kind == "csv":
        response = HttpResponse(write_csv(header, rows), content_type=CSV_CONTENT_TYPE)
    elif kind == "xlsx":
        book = write_xlsx(header, rows, title=stem, right_to_left=get_language_bidi())
        response = HttpResponse(book, content_type=XLSX_CONTENT_TYPE)
    else:
        raise NotFound(_("A table can be saved as csv or xlsx."))
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{kind}") or ""
    # It may hold what only this reader may see.
    response["Cache-Control"] = "private, no-store"
    return response
