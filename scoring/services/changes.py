"""The one path that a change to a match takes: lock, check, write, replay, record, announce.

The file is in that order. The transaction commits when the service returns.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, ParamSpec

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Club
from clubs.topics import club_topic
from core.db.advisory import hold
from core.db.prepared import Prepared, insert, update
from core.db.transactions import writing
from core.errors import Conflict
from core.live.bus import publish
from scoring.access import check_kept, check_may_adjust, check_readable, check_scorer
from scoring.models import Action, Capacity, Change, Match
from scoring.protocols import Busy, MatchChange, Write, policies
from scoring.representation import event_of
from scoring.rules import HandFacts, Result
from scoring.selectors.sheets import Sheet, load_sheet
from scoring.topics import match_topic

_CLUB_OF_MATCH = "SELECT club_id FROM scoring_match WHERE public_id = %s"
SUMMARY_FIELDS = ("revision", "status", "winner", "total_a", "total_b", "seat_totals", "hand_count")
POLICY_FIELDS = ("hand_limit", "time_up_at", "confirmed", "played_at")
_MAY_CHANGE = (*SUMMARY_FIELDS, *POLICY_FIELDS, "in_play")

P = ParamSpec("P")


@dataclass(frozen=True)
class Edit:
    """What a service did to the locked match."""

    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None
    hands: Sequence[HandFacts] | None = None
    """The match's hands, if they changed. The service has stored them."""
    fields: Sequence[str] = ()
    """The match's fields that the service set, and that are still to be saved."""


@dataclass(frozen=True)
class Written:
    sheet: Sheet
    changed: bool
    held: bool = False
    """The hand is kept for an organiser to decide, and is not on the sheet."""


def in_one_transaction(service: Callable[P, Written]) -> Callable[P, Written]:
    """Run a service that locks a match, a second time if a policy needed another lock first."""

    @wraps(service)
    def run(*args: P.args, **kwargs: P.kwargs) -> Written:
        try:
            with writing():
                return service(*args, **kwargs)
        except Busy as busy:
            with writing():
                busy.wait()
                return service(*args, **kwargs)

    return run


class LockedMatch:
    """A match held for one write. Its steps are below, in the order that a service takes them."""

    def __init__(self, match_id: str, write: Write, *, even_deleted: bool = False) -> None:
        hold(_CLUB_OF_MATCH, match_id)  # its gate comes first: see clubs.services.locks
        match = check_readable(write.by, _locked_match.first(match_id))
        if [player and player.pk for player in match.players] != match.player_ids:
            # It was reseated while this waited for the lock, and PostgreSQL joined the old seats.
            (match,) = _locked_match(match_id)
        check_scorer(write.by, match)
        self.match, self.write, self.sheet = match, write, load_sheet(match)
        self._result_before = match.result
        self._stored = {name: getattr(match, name) for name in _MAY_CHANGE}
        self.sent_before = bool(write.client_id and _earlier_write(match.pk, write.client_id))
        if self.sent_before:
            return
        if not even_deleted:
            check_kept(match)
        if write.revision is not None and _changed_since(match, write.revision):
            raise Conflict(_("Someone else has changed this match. Look at it again, then retry."))

    def unchanged(self) -> Written:
        """The answer to a write that finds its work done. Its id is kept, for when it is resent."""
        if self.write.client_id and not self.sent_before:
            record_change(self.match, Action.REPEATED, self.write, Edit())
        return Written(self.sheet, changed=False)

    def permit(self, action: Action) -> None:
        for policy in policies():
            policy.check(self.match, action, self.write)
            policy.prepare(self.sheet)

    def save(self, action: Action, done: Edit) -> Written:
        match = self.match
        if any("adjust" in (line or ()) for line in (done.before, done.after)):
            check_may_adjust(self.write.by, match)
        sheet = Sheet.of(match, self.sheet.hands if done.hands is None else done.hands)
        match.revision += 1
        summarise(sheet)
        if sheet.replay.finished or _deals(sheet) != _deals(self.sheet):
            match.in_play = None
        before = self._result_before, self._stored["confirmed"]
        change = MatchChange(sheet, action, self.write, *before)
        for policy in policies():
            policy.review(change)
        # SQLite rewrites the indexes of every column that is set, changed or not.
        changed = [name for name, was in self._stored.items() if getattr(match, name) != was]
        update(match, (*changed, *done.fields))
        _follow_up(change, done)
        return Written(sheet, changed=True)


@Prepared
def _locked_match(match_id: str) -> QuerySet[Match]:
    matches = Match.objects.with_players().select_related("club")
    return matches.select_for_update(of=["self"], no_key=True).filter(public_id=match_id)


@Prepared
def _earlier_write(match_pk: int, client_id: str) -> QuerySet[Change, tuple[int]]:
    return Change.objects.filter(match=match_pk, client_id=client_id).values_list("pk")


def _changed_since(match: Match, revision: int) -> bool:
    """A bid in play moves the revision on too, but spoils nobody's write."""
    if not 0 < revision < match.revision:
        return revision != match.revision
    return match.changes.filter(revision__gt=revision).exclude(action=Action.REPEATED).exists()


def summarise(sheet: Sheet) -> None:
    """Copy the replay's conclusions onto the match, without saving it."""
    match, replay = sheet.match, sheet.replay
    match.status = replay.status
    match.winner = replay.winner or ""
    match.total_a, match.total_b = replay.totals
    match.seat_totals = list(replay.seat_totals)
    match.hand_count = len(sheet.hands)


def _deals(sheet: Sheet) -> int:
    """A penalty can come in the middle of a hand, so an adjustment is not one."""
    return sum(not hand.adjust for hand in sheet.hands)


def _follow_up(change: MatchChange, done: Edit) -> None:
    """Write the history, let the policies act, and tell the viewers once it is committed."""
    sheet, match = change.sheet, change.sheet.match
    record_change(match, change.action, change.write, done)
    for policy in policies():
        policy.changed(change)
    publish(match_topic(match.pk), partial(event_of, sheet))
    publish(club_topic(match.club_id))


def record_change(match: Match, action: Action, write: Write, done: Edit) -> None:
    change = Change(
        match=match,
        club_id=match.club_id,
        revision=match.revision,
        action=action,
        account=write.by.account,
        capacity=capacity_of(write.by, match.club),
        client_id=write.client_id,
        before=done.before or {},
        after=done.after or {},
    )
    insert(change)


def capacity_of(actor: Actor, club: Club) -> Capacity:
    if actor.site_admin:
        return Capacity.ADMIN
    if actor.holds(club.host_key):
        return Capacity.HOST
    return Capacity.MEMBER if actor.has_role(club) else Capacity.SCORER


@in_one_transaction
def change_match(
    match_id: str,
    action: Action,
    write: Write,
    edit: Callable[[Sheet], Edit],
    *,
    already_done: Callable[[Sheet], bool] = lambda sheet: False,
) -> Written:
    """Those steps around one `edit`, unless this write or its like has been here before."""
    locked = LockedMatch(match_id, write, even_deleted=action == Action.RESTORED)
    if locked.sent_before:
        return locked.unchanged()
    if not already_done(locked.sheet):
        locked.permit(action)
        return locked.save(action, edit(locked.sheet))
    if action == Action.RESULT and any(p.confirms(locked.match, write) for p in policies()):
        locked.permit(Action.CONFIRMED)
        return locked.save(Action.CONFIRMED, Edit())
    return locked.unchanged()


def follow_up(
    sheet: Sheet, action: Action, write: Write, done: Edit, result_before: Result | None = None
) -> None:
    """For a service that has saved the match itself."""
    _follow_up(MatchChange(sheet, action, write, result_before), done)
