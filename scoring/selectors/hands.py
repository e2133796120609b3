"""Questions about one hand of a sheet: which it is, and whether another is the same."""

from dataclasses import dataclass, replace
from operator import attrgetter

from django.utils.translation import gettext as _

from core.errors import NotFound
from scoring.models import Action, Match
from scoring.rules import HandFacts, Line, Position, Rules
from scoring.selectors.sheets import Sheet


def line_of(sheet: Sheet, number: int) -> Line:
    if not 1 <= number <= len(sheet.hands):
        raise NotFound(_("This match has no hand %(number)s."), number=number)
    return sheet.replay.lines[number - 1]


def checked_hand(
    rules: Rules, hand: HandFacts, before: Position, replacing: HandFacts | None = None
) -> HandFacts:
    checked = rules.admit(hand, before, replacing)
    pinned = checked.names_seats and checked.dealer is None
    return replace(checked, dealer=before.dealer) if pinned else checked


def agree(rules: Rules, line: Line, mine: HandFacts) -> bool:
    """The same result, with no detail that both phones gave and gave differently."""
    theirs = line.hand
    if not (theirs.was_played and mine.was_played):
        kind = attrgetter("redeal", "all_passed", "thrown_in", "adjust")
        return bool(kind(theirs) == kind(mine))
    details = [
        (theirs.trump, mine.trump),
        (theirs.bidder, mine.bidder),
        (theirs.auction or None, mine.auction or None),
        (line.dealer, mine.dealer),
    ]
    return rules.same_result(theirs, mine) and all(
        one == another for one, another in details if None not in (one, another)
    )


def has_hand(sheet: Sheet, number: int | None, hand: HandFacts) -> bool:
    """Whether the sheet has this very hand under this number."""
    if number is None or not 1 <= number <= len(sheet.hands):
        return False
    line = sheet.replay.lines[number - 1]
    return agree(sheet.rules, line, checked_hand(sheet.rules, hand, line.before, line.hand))


def is_last_hand(sheet: Sheet, number: int, seen: HandFacts) -> bool:
    return len(sheet.hands) == number and agree(sheet.rules, sheet.replay.lines[-1], seen)


def dealer_in_turn(sheet: Sheet, number: int) -> int:
    """Who deals this hand by the rotation, whoever it names."""
    unnamed = replace(line_of(sheet, number).hand, dealer=None)
    return Sheet.of(sheet.match, [*sheet.hands[: number - 1], unnamed]).replay.lines[-1].dealer


@dataclass(frozen=True)
class Traced:
    number: int
    corrected: bool


def trace_hand(match: Match, number: int, seen_at: int | None) -> Traced:
    """What has become of the hand that had this number at the revision `seen_at`.

    A number alone is no identity: it changes when an earlier hand is removed or a late one put in.
    """
    corrected = False
    if seen_at is not None and seen_at < match.revision:
        since = match.changes.filter(revision__gt=max(seen_at, 0)).order_by("pk")
        for action, before, after in since.values_list("action", "before", "after"):
            if action == Action.HAND_REMOVED and before["number"] == number:
                raise NotFound(_("Someone else has removed that hand."))
            if action == Action.HAND_REMOVED:
                number -= before["number"] < number
            elif action == Action.HAND_ADDED:
                number += after["number"] <= number
            elif action == Action.HELD_COUNTED:
                for place in after["numbers"]:
                    number += place <= number
            elif action == Action.HAND_CORRECTED:
                corrected |= after["number"] == number
    return Traced(number, corrected)
