"""Many matches: a tournament, its entries, its rounds and its history. Only services write."""

from tournaments.models.entries import FIELD, Entry, EntryStatus, Penalty, Skip
from tournaments.models.history import Announcement, Deed, HistoryLine, Party
from tournaments.models.rounds import Bye, Pairing, Round, Stance
from tournaments.models.tournaments import (
    BYE_LABELS,
    FORMAT_LABELS,
    TIEBREAK_LABELS,
    Confirmation,
    Stage,
    Tournament,
)

__all__ = [
    "BYE_LABELS",
    "FIELD",
    "FORMAT_LABELS",
    "TIEBREAK_LABELS",
    "Announcement",
    "Bye",
    "Confirmation",
    "Deed",
    "Entry",
    "EntryStatus",
    "HistoryLine",
    "Pairing",
    "Party",
    "Penalty",
    "Round",
    "Skip",
    "Stage",
    "Stance",
    "Tournament",
]
