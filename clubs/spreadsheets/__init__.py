"""The one reader and writer of people's spreadsheets. No Django and no database.

Reading takes a file's bytes (CSV, TSV or xlsx, told apart by content) or pasted text:

    read_entries(source, size=2)        -> Reading[EntryRow]    size=1 for a mixer
    read_players(source)                -> Reading[PlayerRow]
    read_results(source, date_order=…)  -> Reading[ResultRow]
    read_sheets(source)                 -> list[Sheet]          the bare cells, as text

`Reading.rows` keeps the file's order, each with the `row` number that its owner sees, and
`Reading.skipped` lists what a preview should show as left out. Names have been through
`clean_name`; matching them to a club's players is for the caller. Read at most `MAX_BYTES + 1`
bytes of an upload and pass them on: the reader refuses what is too large.

Any fault raises `Invalid` or `TooLarge`. Two kinds of `Invalid` are questions for a page to ask:
`DateOrderNeeded` (read again with `date_order=`) and `SheetNeeded` (again with `sheet=`).

Writing takes a header and any iterable of rows of `Value`:

    write_csv(header, rows)   -> bytes      `stream_csv` yields the same bytes in pieces
    write_xlsx(header, rows, title=…, right_to_left=…) -> bytes

`result_header(arabic=…)` and `entry_header(arabic=…)` are headers that are sure to read back.
"""

from clubs.spreadsheets.columns import SheetNeeded, entry_header, result_header
from clubs.spreadsheets.dates import DateOrder, DateOrderNeeded
from clubs.spreadsheets.entries import EntryRow, read_entries
from clubs.spreadsheets.files import read_sheets
from clubs.spreadsheets.limits import MAX_BYTES, MAX_ENTRIES, MAX_PLAYERS, MAX_ROWS
from clubs.spreadsheets.players import PlayerRow, read_players
from clubs.spreadsheets.results import ResultRow, read_results
from clubs.spreadsheets.rows import Reading, Row, Sheet, Skipped
from clubs.spreadsheets.writing import (
    CSV_CONTENT_TYPE,
    XLSX_CONTENT_TYPE,
    Value,
    stream_csv,
    write_csv,
    write_xlsx,
)

__all__ = [
    "CSV_CONTENT_TYPE",
    "MAX_BYTES",
    "MAX_ENTRIES",
    "MAX_PLAYERS",
    "MAX_ROWS",
    "XLSX_CONTENT_TYPE",
    "DateOrder",
    "DateOrderNeeded",
    "EntryRow",
    "PlayerRow",
    "Reading",
    "ResultRow",
    "Row",
    "Sheet",
    "SheetNeeded",
    "Skipped",
    "Value",
    "entry_header",
    "read_entries",
    "read_players",
    "read_results",
    "read_sheets",
    "result_header",
    "stream_csv",
    "write_csv",
    "write_xlsx",
]
