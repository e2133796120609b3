"""The bid of the hand being played. It is no line of the sheet, and no row of the history.

It does move the revision on, which is how streams and caches learn of it. The next hand clears it.
"""

from functools import partial

from django.utils.translation import gettext as _

from core.db.prepared import update
from core.errors import Conflict
from core.live.bus import publish
from scoring.models import Action
from scoring.protocols import Write, policies
from scoring.representation import event_of
from scoring.rules import HandFacts
from scoring.services.changes import Edit, LockedMatch, Written, in_one_transaction, record_change
from scoring.services.endings import why_over
from scoring.topics import bids_topic, match_topic


@in_one_transaction
def set_bid_in_play(
    *,
    match_id: str,
    bid: HandFacts | None,
    write: Write,
    number: int | None = None,
    seen_at: int | None = None,
) -> Written:
    """None takes the bid back. With `number`, a bid that arrives after its hand is refused.

    With `seen_at`, a revision, so is one that would replace a bid made since then.
    """
    locked = LockedMatch(match_id, write)
    match, sheet = locked.match, locked.sheet
    if locked.sent_before:
        return locked.unchanged()
    if number not in (None, len(sheet.hands) + 1):
        raise Conflict(
            _("The next hand is number %(next)s, not %(number)s."),
            next=len(sheet.hands) + 1,
            number=number,
        )
    if bid and sheet.replay.finished:
        raise Conflict(why_over(match))
    facts = sheet.rules.check_in_play(bid, sheet.replay.position).as_json() if bid else None
    if facts == match.in_play:
        return locked.unchanged()
    if match.in_play and seen_at not in (None, match.revision):
        raise Conflict(_("Someone else has entered the bid. Look at it again, then retry."))
    match.in_play = facts
    match.revision += 1
    update(match, ("in_play", "revision"))
    if write.client_id:
        record_change(match, Action.REPEATED, write, Edit())
    for policy in policies():
        policy.bid_changed(match)
    publish(match_topic(match.pk), partial(event_of, sheet))
    publish(bids_topic(match.club_id))
    return Written(sheet, changed=True)
