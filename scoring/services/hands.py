"""Entering, correcting and removing hands."""

from dataclasses import replace
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from core.db.prepared import insert
from core.errors import Conflict, Invalid, NotFound
from scoring.models import Action, Bid, Hand, Match
from scoring.protocols import Write
from scoring.rules import HandFacts, Line, Rules
from scoring.selectors.sheets import Sheet
from scoring.services.changes import Edit, Written, change_match
from scoring.services.endings import reopen_match

MAX_HANDS = 1000


def record_hand(
    *, match_id: str, hand: HandFacts, write: Write, number: int | None = None
) -> Written:
    """`number` is the place that the scorer expects, which is how two phones make one hand."""

    def entered_by_another_phone(sheet: Sheet) -> bool:
        if number is None or not 1 <= number <= len(sheet.hands):
            return False
        line = sheet.replay.lines[number - 1]
        return _agree(sheet.rules, line, _checked(sheet.rules, hand, line.dealer))

    def add(sheet: Sheet) -> Edit:
        following = len(sheet.hands) + 1
        if number is not None and number < following:
            raise Conflict(
                _("Hand %(number)s has already been entered differently."), number=number
            )
        if sheet.replay.next_dealer is None:
            raise Conflict(_why_over(sheet.match))
        checked = _checked(sheet.rules, hand, sheet.replay.next_dealer)
        if number not in (None, following):
            raise Conflict(
                _("The next hand is number %(next)s, not %(number)s."),
                next=following,
                number=number,
            )
        if following > MAX_HANDS:
            raise Conflict(_("A match holds at most %(most)s hands."), most=MAX_HANDS)
        _store(Hand(match=sheet.match, number=following), checked)
        return Edit(after=_for_history(following, checked), hands=[*sheet.hands, checked])

    return change_match(
        match_id, Action.HAND_ADDED, write, add, already_done=entered_by_another_phone
    )


def reopen_with_hand(*, match_id: str, hand: HandFacts, write: Write) -> Written:
    """Take back an early end or a reported result, and enter the next hand."""
    if write.revision is None:
        raise Invalid(_("Look at the match again before you reopen it."))
    # Two changes, so the first needs an id of its own for when the request comes again.
    reopen_match(match_id=match_id, write=replace(write, client_id=f"reopen-{write.revision}"))
    reopened = replace(write, revision=write.revision + 1)
    return record_hand(match_id=match_id, hand=hand, write=reopened)


def correct_hand(*, match_id: str, number: int, hand: HandFacts, write: Write) -> Written:
    def corrected(sheet: Sheet) -> HandFacts:
        return _checked(sheet.rules, hand, line_of(sheet, number).dealer)

    def correct(sheet: Sheet) -> Edit:
        hands = list(sheet.hands)
        old, hands[number - 1] = hands[number - 1], corrected(sheet)
        row = sheet.match.hands.get(number=number)
        row.calls.all().delete()
        _store(row, hands[number - 1])
        return Edit(_for_history(number, old), _for_history(number, hands[number - 1]), hands)

    return change_match(
        match_id,
        Action.HAND_CORRECTED,
        write,
        correct,
        already_done=lambda sheet: corrected(sheet) == sheet.hands[number - 1],
    )


def remove_hand(*, match_id: str, number: int, write: Write) -> Written:
    return change_match(match_id, Action.HAND_REMOVED, write, lambda sheet: _remove(sheet, number))


def undo_hand(*, match_id: str, number: int, seen: HandFacts, write: Write) -> Written:
    """Remove the last hand, but only if it is still the one that the scorer saw."""

    def undo(sheet: Sheet) -> Edit:
        if not is_last_hand(sheet, number, seen):
            raise Conflict(
                _("Hand %(number)s was not undone, because another phone has changed the sheet."),
                number=number,
            )
        return _remove(sheet, number)

    return change_match(
        match_id,
        Action.HAND_REMOVED,
        write,
        undo,
        already_done=lambda sheet: len(sheet.hands) == number - 1,
    )


def is_last_hand(sheet: Sheet, number: int, seen: HandFacts) -> bool:
    return len(sheet.hands) == number and _agree(sheet.rules, sheet.replay.lines[-1], seen)


def _why_over(match: Match) -> str:
    if match.walkover:
        return _("This match was recorded as a walkover. Reopen it to play on.")
    if match.reported:
        return _("A final score was entered for this match. Reopen it to play on.")
    if match.ended:
        return _("This match was ended early. Reopen it to play on.")
    return _("This match is over. Undo or correct a hand to play on.")


def _remove(sheet: Sheet, number: int) -> Edit:
    removed = line_of(sheet, number).hand
    sheet.match.hands.filter(number=number).delete()
    _move_up(sheet.match, after=number)
    hands = sheet.hands[: number - 1] + sheet.hands[number:]
    return Edit(before=_for_history(number, removed), hands=hands)


def line_of(sheet: Sheet, number: int) -> Line:
    if not 1 <= number <= len(sheet.hands):
        raise NotFound(_("This match has no hand %(number)s."), number=number)
    return sheet.replay.lines[number - 1]


def _checked(rules: Rules, hand: HandFacts, rotation_dealer: int) -> HandFacts:
    dealer = rotation_dealer if hand.dealer is None else hand.dealer
    checked = rules.check(hand, dealer)
    return replace(checked, dealer=dealer) if checked.names_seats else checked


def _agree(rules: Rules, line: Line, mine: HandFacts) -> bool:
    """The same result, with no detail that both phones gave and gave differently."""
    theirs = line.hand
    if theirs.redeal or mine.redeal:
        return (theirs.redeal, theirs.all_passed) == (mine.redeal, mine.all_passed)
    details = [
        (theirs.trump, mine.trump),
        (theirs.bidder, mine.bidder),
        (theirs.auction or None, mine.auction or None),
        (line.dealer, mine.dealer),
    ]
    return (
        rules.tricks_taken(theirs) == rules.tricks_taken(mine)
        and theirs.bid == mine.bid
        and (theirs.bid is None or theirs.side == mine.side)
        and all(one == another for one, another in details if None not in (one, another))
    )


def _store(row: Hand, hand: HandFacts) -> None:
    row.side, row.trump = hand.side or "", hand.trump or ""
    row.bid, row.tricks, row.bidder, row.dealer = hand.bid, hand.tricks, hand.bidder, hand.dealer
    row.redeal, row.all_passed = hand.redeal, hand.all_passed
    if row.pk:
        row.save()
    else:
        insert(row)
    if hand.auction:
        Bid.objects.bulk_create(
            Bid(hand=row, order=order, seat=call.seat, amount=call.bid)
            for order, call in enumerate(hand.auction, start=1)
        )


def _move_up(match: Match, *, after: int) -> None:
    # Uniqueness is checked row by row, so the later hands step aside before they step back.
    if match.hands.filter(number__gt=after).update(number=F("number") + MAX_HANDS):
        match.hands.filter(number__gt=after).update(number=F("number") - MAX_HANDS - 1)


def _for_history(number: int, hand: HandFacts) -> dict[str, Any]:
    given = {name: fact for name, fact in hand.as_dict().items() if fact or type(fact) is int}
    return {"number": number, **given}
