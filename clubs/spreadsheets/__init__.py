"""Reads a club's spreadsheets: entries, players and results. No Django and no database.

`open_table` finds the sheet, the header and each column's role, by the owner's `Choices` or else
by a guess. `entries_in`, `players_in` and `results_in` then give a `Reading`: the rows, and every
row that is left out, wrong or odd. A guess that is not sure is a problem, and reads no rows.

`read_entries`, `read_players` and `read_results` take both steps, and raise the first problem.
Names have been through `clean_name`; matching them to a club's players is for the caller.
"""

from clubs.spreadsheets.columns import (
    ColumnNeeded,
    SheetNeeded,
    Subject,
    open_table,
    read_sheets,
    with_columns,
)
from clubs.spreadsheets.entries import MAX_ENTRIES, EntryRow, entries_in, read_entries
from clubs.spreadsheets.people_columns import PLAYERS, Entries, entry_header
from clubs.spreadsheets.players import MAX_PLAYERS, PlayerRow, players_in, read_players
from clubs.spreadsheets.reading import Reading, Refused, Skipped
from clubs.spreadsheets.result_columns import Results
from clubs.spreadsheets.result_roles import Game, result_header
from clubs.spreadsheets.results import ResultRow, read_results, results_in
from clubs.spreadsheets.table import Choices, Table

__all__ = [
    "MAX_ENTRIES",
    "MAX_PLAYERS",
    "PLAYERS",
    "Choices",
    "ColumnNeeded",
    "Entries",
    "EntryRow",
    "Game",
    "PlayerRow",
    "Reading",
    "Refused",
    "ResultRow",
    "Results",
    "SheetNeeded",
    "Skipped",
    "Subject",
    "Table",
    "entries_in",
    "entry_header",
    "open_table",
    "players_in",
    "read_entries",
    "read_players",
    "read_results",
    "read_sheets",
    "result_header",
    "results_in",
    "with_columns",
]
