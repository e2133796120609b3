"""A line on the sheet that adds to the totals or takes from them, and is no hand."""

from dataclasses import replace

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.text.names import tidy
from scoring.rules.hands import SEATS, HandFacts

MAX_ADJUSTMENT = 999
MAX_NOTE_LENGTH = 120


def check_adjustment(hand: HandFacts, columns: int) -> HandFacts:
    """The adjustment as it should be stored, on a sheet with that many totals."""
    if not hand.given.keys() <= {"adjust", "note", "dealer"}:
        raise Invalid(_("An adjustment is a line of its own. Enter the hand separately."))
    if len(hand.adjust) != columns:
        raise Invalid(
            _("In this game an adjustment is four numbers, by seat.")
            if columns == len(SEATS)
            else _("In this game an adjustment is a number for each side, a and b.")
        )
    if not any(hand.adjust):
        raise Invalid(_("An adjustment has to change at least one total."))
    largest = max(hand.adjust, key=abs)
    if abs(largest) > MAX_ADJUSTMENT:
        raise Invalid(
            _("An adjustment is at most %(most)s either way, not %(amount)s."),
            most=MAX_ADJUSTMENT,
            amount=largest,
        )
    note = tidy(hand.note)
    if len(note) > MAX_NOTE_LENGTH:
        raise Invalid(_("A note has at most %(most)s characters."), most=MAX_NOTE_LENGTH)
    return replace(hand, note=note)
