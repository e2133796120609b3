"""One match: its hands, their bids, and its history. Only the services write to these."""

from scoring.models.hands import Bid, Hand
from scoring.models.history import Action, Capacity, Change, RemovedMatch
from scoring.models.matches import (
    LONGEST_BREAK,
    NEITHER,
    NIGHT_TIME,
    SEAT_FIELDS,
    Match,
    MatchQuerySet,
    Status,
    as_side,
    game_choices,
)
from scoring.models.snapshots import Snapshot

__all__ = [
    "LONGEST_BREAK",
    "NEITHER",
    "NIGHT_TIME",
    "SEAT_FIELDS",
    "Action",
    "Bid",
    "Capacity",
    "Change",
    "Hand",
    "Match",
    "MatchQuerySet",
    "RemovedMatch",
    "Snapshot",
    "Status",
    "as_side",
    "game_choices",
]
