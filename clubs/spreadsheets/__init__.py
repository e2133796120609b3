"""Reads a club's spreadsheets: entries, players and results. No Django and no database.

Reading takes a file's bytes (CSV, TSV or xlsx, told apart by content) or pasted text:

    read_entries(source, size=2)        -> Reading[EntryRow]    size=1 for a mixer
    read_players(source)                -> Reading[PlayerRow]
    read_results(source, date_order=…)  -> Reading[ResultRow]

Names have been through `clean_name`; matching them to a club's players is for the caller.
"""

from clubs.spreadsheets.columns import SheetNeeded, entry_header, read_sheets, result_header
from clubs.spreadsheets.entries import MAX_ENTRIES, EntryRow, read_entries
from clubs.spreadsheets.players import MAX_PLAYERS, PlayerRow, read_players
from clubs.spreadsheets.results import ResultRow, read_results
from clubs.spreadsheets.rows import Reading, Skipped

__all__ = [
    "MAX_ENTRIES",
    "MAX_PLAYERS",
    "EntryRow",
    "PlayerRow",
    "Reading",
    "ResultRow",
    "SheetNeeded",
    "Skipped",
    "entry_header",
    "read_entries",
    "read_players",
    "read_results",
    "read_sheets",
    "result_header",
]
