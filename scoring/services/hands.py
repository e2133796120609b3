"""Entering a hand. `record_hand` is the whole of its path, from the lock to the commit."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Conflict, Invalid
from scoring.models import Action, Hand
from scoring.protocols import Write
from scoring.rules import HandFacts
from scoring.selectors.hands import agree, checked_hand, has_hand
from scoring.selectors.sheets import Sheet
from scoring.services import late_hands
from scoring.services.changes import Edit, LockedMatch, Written, in_one_transaction
from scoring.services.endings import reopen_match, why_over
from scoring.services.hand_rows import MAX_HANDS, for_history, store_hand

SAME_HAND_WITHIN = timedelta(seconds=20)


class MaybeSameHand(Conflict):
    """Another phone entered an equal hand at about the same moment."""


@in_one_transaction
def record_hand(
    *,
    match_id: str,
    hand: HandFacts,
    write: Write,
    number: int | None = None,
    ask_if_same: bool = False,
) -> Written:
    """`number` is the place that the scorer expects, which is how two phones make one hand."""
    locked = LockedMatch(match_id, write)
    match, sheet = locked.match, locked.sheet
    if locked.sent_before:
        return locked.unchanged()
    if (write.waited or match.held_hands) and late_hands.needs_organiser(match):
        return late_hands.hold(locked, hand, number)
    if number and has_hand(sheet, number, hand):
        return late_hands.backdate(locked, number)

    locked.permit(Action.HAND_ADDED)
    late = late_hands.is_before_zero(match, write.entered_at)
    before = late_hands.sheet_at_zero(sheet) if late else sheet
    hand = _admitted(hand, number, before, sheet)
    if ask_if_same and _just_entered_elsewhere(sheet, hand, write):
        raise MaybeSameHand(_("Another phone entered a hand just like this one a moment ago."))

    place = len(before.hands) + 1
    if late:
        late_hands.make_room(match, place, hand)
    row = Hand(match=match, number=place, entered_at=write.entered_at, phone=write.phone)
    store_hand(row, hand)
    hands = [*before.hands, hand, *sheet.hands[place - 1 :]]
    return locked.save(Action.HAND_ADDED, Edit(after=for_history(place, hand), hands=hands))


def _admitted(hand: HandFacts, number: int | None, before: Sheet, sheet: Sheet) -> HandFacts:
    """The hand as it is to be stored, if it may follow `before`, the start of `sheet`."""
    if number is not None and number <= len(before.hands):
        raise Conflict(_("Hand %(number)s has already been entered differently."), number=number)
    if before.replay.next_dealer is None:
        raise Conflict(why_over(sheet.match))
    hand = checked_hand(sheet.rules, hand, before.replay.position)
    if number is not None and number > len(sheet.hands) + 1:
        raise Conflict(
            _("The next hand is number %(next)s, not %(number)s."),
            next=len(sheet.hands) + 1,
            number=number,
        )
    if len(sheet.hands) >= MAX_HANDS:
        raise Conflict(_("A match holds at most %(most)s hands."), most=MAX_HANDS)
    return hand


def _just_entered_elsewhere(sheet: Sheet, hand: HandFacts, write: Write) -> bool:
    # The second phone took it for the next hand, and so for the next dealer's.
    plain = replace(hand, dealer=None)
    equal = [line.number for line in sheet.replay.lines if agree(sheet.rules, line, plain)]
    if not equal:
        return False
    moment = (write.entered_at - SAME_HAND_WITHIN, write.entered_at + SAME_HAND_WITHIN)
    recent = sheet.match.hands.filter(number__in=equal, entered_at__range=moment)
    return recent.exclude(phone=write.phone).exists()


def reopen_with_hand(*, match_id: str, hand: HandFacts, write: Write) -> Written:
    """Take back an early end or a reported result, and enter the next hand."""
    if write.revision is None:
        raise Invalid(_("Look at the match again before you reopen it."))
    # Two changes, so the first needs an id of its own for when the request comes again.
    reopen_match(match_id=match_id, write=replace(write, client_id=f"reopen-{write.revision}"))
    reopened = replace(write, revision=write.revision + 1)
    return record_hand(match_id=match_id, hand=hand, write=reopened)
