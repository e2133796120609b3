"""Every change to a match. Pages, the API and the admin all call these."""

from scoring.services.changes import Edit, Written, change_match
from scoring.services.corrections import correct_hand, remove_hand, undo_hand
from scoring.services.endings import end_match, reopen_match, report_result, report_walkover
from scoring.services.hands import record_hand, reopen_with_hand
from scoring.services.in_play import set_bid_in_play
from scoring.services.late_hands import decide_held_hands
from scoring.services.matches import (
    Details,
    create_match,
    delete_match,
    edit_match,
    restore_match,
    start_match,
)
from scoring.services.rematches import Rematch, start_rematch

__all__ = [
    "Details",
    "Edit",
    "Rematch",
    "Written",
    "change_match",
    "correct_hand",
    "create_match",
    "decide_held_hands",
    "delete_match",
    "edit_match",
    "end_match",
    "record_hand",
    "remove_hand",
    "reopen_match",
    "reopen_with_hand",
    "report_result",
    "report_walkover",
    "restore_match",
    "set_bid_in_play",
    "start_match",
    "start_rematch",
    "undo_hand",
]
