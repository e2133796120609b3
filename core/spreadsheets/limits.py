"""How much one import may hold."""

from core.errors import TooLarge
from core.errors import gettext_noop as _

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 120 * MEGABYTE
MAX_ROWS = 150_000
MAX_CELLS = 4_000_000
# A sheet formatted to the bottom is saved with this many rows, nearly all of them empty.
EXCEL_ROWS = 1_048_576
# Title and header rows do not count against a limit.
HEADING_ROWS = 50


def check_rows(count: int, limit: int = MAX_ROWS, *, spare: int = 0) -> None:
    if count > limit + spare:
        raise TooLarge(
            _("This import takes at most %(limit)s rows. Split the file and import each part."),
            limit=limit,
        )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise TooLarge(
            _("A file has at most %(limit)s cells. Delete the rows and columns you do not need."),
            limit=MAX_CELLS,
        )
