"""The one path that a change to a match takes: lock, check, write, replay, record, announce."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Club
from clubs.topics import club_topic
from core.db.prepared import Prepared, insert, update
from core.db.transactions import writing
from core.errors import Conflict
from core.live.bus import publish
from scoring.access import check_kept, check_readable, check_scorer
from scoring.models import Action, Capacity, Change, Match
from scoring.protocols import Busy, MatchChange, Write, policies
from scoring.representation import event_of
from scoring.rules import HandFacts, Result
from scoring.selectors.sheets import Sheet, load_sheet
from scoring.topics import match_topic

SUMMARY_FIELDS = ("revision", "status", "winner", "total_a", "total_b", "hand_count")
POLICY_FIELDS = ("hand_limit", "confirmed")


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


def change_match(
    match_id: str,
    action: Action,
    write: Write,
    edit: Callable[[Sheet], Edit],
    *,
    already_done: Callable[[Sheet], bool] = lambda sheet: False,
) -> Written:
    """Apply `edit` to the locked match, unless this write or its like has been here before."""
    try:
        with writing():
            return _change(match_id, action, write, edit, already_done)
    except Busy as busy:
        with writing():
            busy.wait()
            return _change(match_id, action, write, edit, already_done)


def _change(
    match_id: str,
    action: Action,
    write: Write,
    edit: Callable[[Sheet], Edit],
    already_done: Callable[[Sheet], bool],
) -> Written:
    match = _lock(write.by, match_id)
    sheet = load_sheet(match)
    if write.client_id and _earlier_write(match.pk, write.client_id):
        return Written(sheet, changed=False)
    if action != Action.RESTORED:
        check_kept(match)
    if write.revision not in (None, match.revision):
        raise Conflict(_("Someone else has changed this match. Look at it again, then retry."))
    if not already_done(sheet):
        return _apply(sheet, action, write, edit)
    if action == Action.RESULT and any(policy.confirms(match, write) for policy in policies()):
        return _apply(sheet, Action.CONFIRMED, write, lambda sheet: Edit())
    if write.client_id:
        _record(match, Action.REPEATED, write, Edit())
    return Written(sheet, changed=False)


def _apply(sheet: Sheet, action: Action, write: Write, edit: Callable[[Sheet], Edit]) -> Written:
    match = sheet.match
    result_before, confirmed_before = match.result, match.confirmed
    for policy in policies():
        policy.check(match, action, write)
        policy.prepare(sheet)
    done = edit(sheet)
    sheet = Sheet.of(match, sheet.hands if done.hands is None else done.hands)
    match.revision += 1
    summarise(sheet)
    change = MatchChange(sheet, action, write, result_before, confirmed_before)
    for policy in policies():
        policy.review(change)
    update(match, (*SUMMARY_FIELDS, *POLICY_FIELDS, *done.fields))
    _follow_up(change, done)
    return Written(sheet, changed=True)


def summarise(sheet: Sheet) -> None:
    """Copy the replay's conclusions onto the match, without saving it."""
    match, replay = sheet.match, sheet.replay
    match.status = replay.status
    match.winner = replay.winner or ""
    match.total_a, match.total_b = replay.totals
    match.hand_count = len(sheet.hands)


def follow_up(
    sheet: Sheet, action: Action, write: Write, done: Edit, result_before: Result | None = None
) -> None:
    """For a service that has saved the match itself."""
    _follow_up(MatchChange(sheet, action, write, result_before), done)


def _follow_up(change: MatchChange, done: Edit) -> None:
    """Write the history, let the policies act, and tell the viewers once it is committed."""
    sheet, match = change.sheet, change.sheet.match
    _record(match, change.action, change.write, done)
    for policy in policies():
        policy.changed(change)
    publish(match_topic(match.pk), partial(event_of, sheet))
    publish(club_topic(match.club_id))


def _lock(actor: Actor, match_id: str) -> Match:
    match = check_readable(actor, _locked_match.first(match_id))
    if [player and player.pk for player in match.players] != match.player_ids:
        # It was reseated while this waited for the lock, and PostgreSQL joined the old seats.
        (match,) = _locked_match(match_id)
    check_scorer(actor, match)
    return match


@Prepared
def _locked_match(match_id: str) -> QuerySet[Match]:
    matches = Match.objects.with_players().select_related("club")
    return matches.select_for_update(of=["self"], no_key=True).filter(public_id=match_id)


@Prepared
def _earlier_write(match_pk: int, client_id: str) -> QuerySet[Change, tuple[int]]:
    return Change.objects.filter(match=match_pk, client_id=client_id).values_list("pk")


def _record(match: Match, action: Action, write: Write, done: Edit) -> None:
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
