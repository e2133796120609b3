"""Starting a match, putting its details right, and deleting it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.services.earlier_names import note_team_change
from clubs.services.groups import start_group
from clubs.services.locks import share_club
from core.db.transactions import writing
from core.errors import Forbidden, Invalid
from core.text.names import clean_name
from scoring.access import may_see_key
from scoring.models import Action, Match
from scoring.protocols import Write
from scoring.rules import SEATS, SIDES, house_rules_of, rules_for
from scoring.rules.hands import check_seat
from scoring.selectors.sheets import Sheet
from scoring.services.changes import Edit, Written, change_match, follow_up
from scoring.services.club_rules import remember_rules
from scoring.services.seating import (
    SEATING_FIELDS,
    Sitter,
    archive_mistyped,
    check_may_seat,
    seat_players,
)

EARLIEST = datetime(1900, 1, 2, tzinfo=UTC)
_DETAIL_FIELDS = (*SEATING_FIELDS, "first_dealer", "rules", "played_at", "night_at", "friendly")


@dataclass(frozen=True)
class Details:
    """What can be said about a match besides its hands. None leaves a detail as it is."""

    players: Sequence[Sitter] | None = None
    sides: Mapping[str, str] | None = None
    dealer: int | None = None
    rules: Mapping[str, object] | None = None
    played_at: datetime | None = None
    friendly: bool | None = None


def start_match(
    *, game: str, details: Details, by: Actor, club: Club | None = None, time_zone: str = ""
) -> Sheet:
    """Start a match in a club, or with no club in a new group, whose host the starter is."""
    with writing():
        if club is None:
            club = start_group(time_zone=time_zone)
            by = replace(by, keys=by.keys | {club.host_key})
        share_club(club.pk)
        require_role(by, club, Role.SCORER)
        match = Match(club=club, game=game, rules=club.default_rules.get(game, {}))
        sheet = create_match(match=match, details=details, by=by)
    remember_rules(match)
    return sheet


def create_match(*, match: Match, details: Details, by: Actor) -> Sheet:
    """Save a new match. The caller has checked that the actor may, and holds the transaction."""
    match.first_dealer = secrets.choice(SEATS)
    _apply(match, details, by)
    match.save()
    sheet = Sheet.of(match, [])
    follow_up(sheet, Action.CREATED, Write(by), Edit(after=_for_history(match)))
    return sheet


def edit_match(*, match_id: str, details: Details, write: Write) -> Written:
    def edit(sheet: Sheet) -> Edit:
        match = sheet.match
        before, seated = _for_history(match), match.players
        _apply(match, details, write.by)
        archive_mistyped(match, [p for p in seated if p and p not in match.players])
        after = _for_history(match)
        _note_side_changes(match.club_id, before, after)
        changed = [name for name in after if after[name] != before[name]]
        return Edit(
            before={name: before[name] for name in changed},
            after={name: after[name] for name in changed},
            fields=_DETAIL_FIELDS,
        )

    written = change_match(
        match_id, Action.EDITED, write, edit, already_done=lambda sheet: details == Details()
    )
    if details.rules:
        remember_rules(written.sheet.match)
    return written


def delete_match(*, match_id: str, write: Write) -> Written:
    def delete(sheet: Sheet) -> Edit:
        if not (sheet.match.event or may_see_key(write.by, sheet.match)):
            raise Forbidden(_("The members' link cannot delete a match. Ask the host."))
        sheet.match.deleted_at = timezone.now()
        return Edit(fields=["deleted_at"])

    return change_match(match_id, Action.DELETED, write, delete)


def restore_match(*, match_id: str, write: Write) -> Written:
    def restore(sheet: Sheet) -> Edit:
        require_role(write.by, sheet.match.club, Role.ORGANISER)
        sheet.match.deleted_at = None
        return Edit(fields=["deleted_at"])

    return change_match(
        match_id, Action.RESTORED, write, restore, already_done=lambda s: not s.match.deleted_at
    )


def _apply(match: Match, details: Details, by: Actor) -> None:
    match.rules = house_rules_of(rules_for(match.game, match.rules, details.rules or {}))
    if details.dealer is not None:
        match.first_dealer = check_seat(details.dealer)
    if details.played_at is not None and details.played_at != match.played_at:
        match.played_at, match.night_at = _checked_time(details.played_at), None
    if details.friendly is not None:
        match.friendly = details.friendly
    for side in SIDES:
        if details.sides and side in details.sides:
            setattr(match, f"name_{side}", clean_name(details.sides[side]))
    if details.players is not None:
        check_may_seat(match, details.players, by)
        seat_players(match, details.players)


def _note_side_changes(club_id: int, before: dict[str, Any], after: dict[str, Any]) -> None:
    for index, side in enumerate(SIDES):
        was, now = ((each["players"][index::2], each["sides"][side]) for each in (before, after))
        if was != now:
            note_team_change(club_id, was[0], was[1], now[1])


def _checked_time(played_at: datetime) -> datetime:
    # A day's grace covers a phone whose clock or time zone is wrong.
    if not EARLIEST <= played_at <= timezone.now() + timedelta(days=1):
        raise Invalid(_("A match cannot have been played in the future, or before 1900."))
    return played_at.astimezone(UTC)


def _for_history(match: Match) -> dict[str, Any]:
    return {
        "players": match.player_ids,
        "sides": {"a": match.name_a, "b": match.name_b},
        "dealer": match.first_dealer,
        "rules": match.rules,
        "played_at": match.played_at.isoformat(),
        "friendly": match.friendly,
    }
