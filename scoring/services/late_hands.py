"""Hands that reach Kaboot well after they were tapped.

A hand counts from its tap. One from before a round's clock ran out goes in ahead of those from
after, and moves the match's last hand on by one. If the result is settled by then, the hand is held
beside the sheet until an organiser counts it or sets it aside.
"""

from copy import copy
from dataclasses import replace
from datetime import datetime

from clubs.access import require_role
from clubs.models import Role
from core.errors import Conflict
from scoring.models import Action, Hand, Match
from scoring.protocols import Write, policies
from scoring.rules import HandFacts
from scoring.selectors.hands import checked_hand, has_hand
from scoring.selectors.sheets import Sheet
from scoring.services.changes import Edit, LockedMatch, Written, in_one_transaction
from scoring.services.endings import ENDING_FIELDS, set_reported, why_over
from scoring.services.hand_rows import MAX_HANDS, for_history, renumber, store_hand


def is_before_zero(match: Match, entered_at: datetime) -> bool:
    return match.time_up_at is not None and entered_at < match.time_up_at


def sheet_at_zero(sheet: Sheet) -> Sheet:
    """The sheet without the hands that were tapped after the clock ran out."""
    match = sheet.match
    earlier = match.hands.exclude(entered_at__gte=match.time_up_at).order_by("number").last()
    return Sheet.of(match, sheet.hands[: earlier.number if earlier else 0])


def make_room(match: Match, place: int, hand: HandFacts) -> None:
    renumber(match, start=place, by=1)
    move_last_hand(match, hand, by=1)


def move_last_hand(match: Match, hand: HandFacts, *, by: int) -> None:
    """A hand from before zero has come or gone."""
    if match.hand_limit and hand.was_played:
        match.hand_limit = max(match.hand_limit + by, 1)


def backdate(locked: LockedMatch, number: int) -> Written:
    """Two phones have the same hand. If only the slower saw it end before zero, it was not last."""
    match, entered_at = locked.match, locked.write.entered_at
    if not is_before_zero(match, entered_at):
        return locked.unchanged()
    taken_for_last = match.hands.filter(number=number, entered_at__gte=match.time_up_at)
    if not taken_for_last.update(entered_at=entered_at):
        return locked.unchanged()
    locked.permit(Action.TIME_CALLED)
    move_last_hand(match, locked.sheet.hands[number - 1], by=1)
    return locked.save(Action.TIME_CALLED, Edit())


def needs_organiser(match: Match) -> bool:
    return match.result is not None and any(policy.is_settled(match) for policy in policies())


def hold(locked: LockedMatch, hand: HandFacts, number: int | None) -> Written:
    """Keep a hand beside the sheet, if it would count there."""
    match, write = locked.match, locked.write
    proposed = with_held_hands(locked.sheet)
    if has_hand(proposed, number, hand):
        return locked.unchanged()
    place = len(proposed.hands) + 1
    if is_before_zero(match, write.entered_at):
        held_before = sum(is_before_zero(match, at) for _number, _hand, at in _held(match))
        place = len(sheet_at_zero(locked.sheet).hands) + held_before + 1
    before = Sheet.of(proposed.match, proposed.hands[: place - 1]).replay
    if before.finished or len(proposed.hands) >= MAX_HANDS:
        raise Conflict(why_over(match))
    entry = for_history(place, checked_hand(proposed.rules, hand, before.position))
    match.held_hands = [*match.held_hands, entry | {"entered_at": write.entered_at.isoformat()}]
    written = locked.save(Action.HAND_HELD, Edit(after=entry, fields=["held_hands"]))
    return replace(written, held=True)


def with_held_hands(sheet: Sheet) -> Sheet:
    """The sheet as it would be if its held hands were counted."""
    match, hands = copy(sheet.match), list(sheet.hands)
    set_reported(match, None)
    for number, hand, entered_at in _held(match):
        hands.insert(number - 1, hand)
        if is_before_zero(match, entered_at):
            move_last_hand(match, hand, by=1)
    return Sheet.of(match, hands)


@in_one_transaction
def decide_held_hands(*, match_id: str, count: bool, write: Write) -> Written:
    """Count them, in place of a result given without hands, or leave them in the history alone."""
    locked = LockedMatch(match_id, write)
    match, sheet = locked.match, locked.sheet
    require_role(write.by, match.club, Role.ORGANISER)
    if locked.sent_before or not match.held_hands:
        return locked.unchanged()
    action = Action.HELD_COUNTED if count else Action.HELD_SET_ASIDE
    locked.permit(action)
    proposed, held = with_held_hands(sheet), _held(match)
    match.held_hands = []
    if not count:
        return locked.save(action, Edit(fields=["held_hands"]))
    set_reported(match, None)
    match.hand_limit = proposed.match.hand_limit
    places = []
    for stored, (number, hand, entered_at) in enumerate(held, start=len(sheet.hands)):
        place = min(number, stored + 1)
        renumber(match, start=place, by=1)
        store_hand(Hand(match=match, number=place, entered_at=entered_at), hand)
        places.append(place)
    fields = ["held_hands", *ENDING_FIELDS]
    return locked.save(action, Edit(after={"numbers": places}, hands=proposed.hands, fields=fields))


def _held(match: Match) -> list[tuple[int, HandFacts, datetime]]:
    return [
        (each["number"], HandFacts.from_dict(each), datetime.fromisoformat(each["entered_at"]))
        for each in match.held_hands
    ]
