"""Correcting, removing and undoing hands."""

from dataclasses import replace

from django.utils.translation import gettext as _

from core.errors import Conflict
from scoring.models import Action, Match
from scoring.protocols import Write
from scoring.rules import HandFacts
from scoring.selectors.hands import (
    checked_hand,
    dealer_in_turn,
    is_last_hand,
    line_of,
    trace_hand,
)
from scoring.selectors.sheets import Sheet
from scoring.services.changes import (
    Edit,
    LockedMatch,
    Written,
    change_match,
    in_one_transaction,
    record_change,
)
from scoring.services.hand_rows import for_history, renumber, store_hand
from scoring.services.late_hands import is_before_zero, move_last_hand


@in_one_transaction
def correct_hand(
    *, match_id: str, number: int, hand: HandFacts, write: Write, seen_at: int | None = None
) -> Written:
    """With `seen_at`, it is the hand that had this number at that revision, wherever it is now."""
    locked = LockedMatch(match_id, write)
    if locked.sent_before:
        return locked.unchanged()
    traced = trace_hand(locked.match, number, seen_at)
    number, line = traced.number, line_of(locked.sheet, traced.number)
    hand = checked_hand(locked.sheet.rules, hand, line.before, line.hand)
    if hand == line.hand:
        return locked.unchanged()
    locked.permit(Action.HAND_CORRECTED)
    if traced.corrected:
        raise Conflict(_("Someone else has corrected this hand. Look at it again, then retry."))
    row = locked.match.hands.get(number=number)
    row.calls.all().delete()
    store_hand(row, hand)
    hands = [*locked.sheet.hands[: number - 1], hand, *locked.sheet.hands[number:]]
    done = Edit(for_history(number, line.hand), for_history(number, hand), hands)
    return locked.save(Action.HAND_CORRECTED, done)


def remove_hand(*, match_id: str, number: int, write: Write, move_dealers: bool = False) -> Written:
    """A later hand with a bidder keeps its dealer, unless `move_dealers` puts it back in turn."""

    def remove(sheet: Sheet) -> Edit:
        done = _remove(sheet, number)
        return _move_dealers(sheet, number, done) if move_dealers else done

    return change_match(match_id, Action.HAND_REMOVED, write, remove)


@in_one_transaction
def undo_hand(
    *, match_id: str, number: int, seen: HandFacts, write: Write, takes_back: str = ""
) -> Written:
    """Remove the last hand, but only if it is still the one that the scorer saw.

    `takes_back` is the `client_id` of that hand, from a phone that does not know if it arrived.
    """
    locked = LockedMatch(match_id, write)
    match, sheet = locked.match, locked.sheet
    if locked.sent_before:
        return locked.unchanged()
    if takes_back:
        sent = match.changes.filter(client_id=takes_back).values_list("action", flat=True).first()
        if sent is None and takes_back != write.client_id:
            # It may still be on its way, and must then find its id used.
            record_change(match, Action.REPEATED, replace(write, client_id=takes_back), Edit())
        if sent in (None, Action.REPEATED, Action.TIME_CALLED):
            return locked.unchanged()
    if len(sheet.hands) == number - 1 and _last_removed(match) == number:
        return locked.unchanged()
    locked.permit(Action.HAND_REMOVED)
    if not is_last_hand(sheet, number, seen):
        raise Conflict(
            _("Hand %(number)s was not undone, because another phone has changed the sheet."),
            number=number,
        )
    if is_before_zero(match, write.entered_at):
        move_last_hand(match, sheet.hands[-1], by=-1)
    return locked.save(Action.HAND_REMOVED, _remove(sheet, number))


def _last_removed(match: Match) -> int | None:
    removal = match.changes.filter(action=Action.HAND_REMOVED).order_by("pk").last()
    return removal.before["number"] if removal else None


def _remove(sheet: Sheet, number: int) -> Edit:
    removed = line_of(sheet, number).hand
    sheet.match.hands.filter(number=number).delete()
    renumber(sheet.match, start=number + 1, by=-1)
    hands = sheet.hands[: number - 1] + sheet.hands[number:]
    return Edit(before=for_history(number, removed), hands=hands)


def _move_dealers(old: Sheet, removed: int, done: Edit) -> Edit:
    """A dealer who was only noted from the rotation moves with it. An auction proves its dealer."""
    hands = list(done.hands or ())
    for number, hand in enumerate(hands[removed - 1 :], start=removed):
        noted = hand.bidder is not None and not hand.auction
        if noted and hand.dealer == dealer_in_turn(old, number + 1):
            dealer = dealer_in_turn(Sheet.of(old.match, hands), number)
            hands[number - 1] = replace(hand, dealer=dealer)
            old.match.hands.filter(number=number).update(dealer=dealer)
    return replace(done, hands=hands)
