"""Many matches: a tournament, its entries, its rounds and its history. Only services write."""

from tournaments.models.entries import FIELD, Entry, EntryStatus, Penalty, Skip, StandIn
from tournaments.models.history import Announcement, Deed, HistoryLine, Party
from tournaments.models.rounds import Bye, Pairing, Round, SeriesMatch, Stance, Wait
from tournaments.models.rulings import Ruling, RulingKind
from tournaments.models.tournaments import (
    BYE_LABELS,
    FORMAT_LABELS,
    RANK_BY_LABELS,
    TIEBREAK_LABELS,
    Confirmation,
    Schedule,
    Stage,
    Tournament,
)

__all__ = [
    "BYE_LABELS",
    "FIELD",
    "FORMAT_LABELS",
    "RANK_BY_LABELS",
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
    "Ruling",
    "RulingKind",
    "Schedule",
    "SeriesMatch",
    "Skip",
    "Stage",
    "Stance",
    "StandIn",
    "Tournament",
    "Wait",
]
