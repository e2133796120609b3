"""A tournament's say in its matches. A hand in the middle of one costs a single query here."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubs.access import Actor
from core.db.prepared import update
from core.errors import Conflict, Forbidden
from core.live.bus import publish
from scoring.models import Action, Match
from scoring.protocols import MatchChange, MatchPolicy, Place, Series, Write
from scoring.rules import SIDES, Result
from scoring.selectors.sheets import Sheet
from tournaments.access import closed_to_teams, is_organiser, pairing_of, sides_held
from tournaments.models import Confirmation, Deed, Pairing, SeriesMatch, Stance
from tournaments.presenters.cards.fragments import match_fragment
from tournaments.presenters.public.scoreboard import series_at
from tournaments.services.changes import lock_after_match, record
from tournaments.services.matches import has_scores
from tournaments.services.results import SlipWrite, adds_agreement, follow_result
from tournaments.services.series import follow_series
from tournaments.topics import scores_topic

_FOR_ORGANISERS = (Action.EDITED, Action.DELETED, Action.RESTORED)
_BY_HANDS = (Action.HAND_ADDED, Action.TIME_CALLED, Action.HELD_COUNTED)
_LATE_DEEDS = {
    Action.HAND_HELD: Deed.LATE_HELD,
    Action.HELD_SET_ASIDE: Deed.LATE_SET_ASIDE,
}


class TournamentPolicy(MatchPolicy):
    def may_score(self, match: Match, actor: Actor) -> bool:
        pairing = pairing_of(match) if actor.keys else None
        return pairing is not None and bool(sides_held(actor, pairing))

    def check(self, match: Match, action: Action, write: Write) -> None:
        if not match.event or action == Action.REMATCH:
            return
        pairing = pairing_of(match)
        if pairing is None:
            raise Conflict(_("This match is no longer part of its tournament."))
        if action in _FOR_ORGANISERS:
            if not is_organiser(write.by, pairing.round.tournament):
                raise Forbidden(_("In a tournament, only an organiser can do that."))
        elif action == Action.HAND_ADDED and match.result:
            return  # Refused as on any finished match, which lets a phone show the conflict.
        elif closed_to_teams(pairing, match) and not is_organiser(
            write.by, pairing.round.tournament
        ):
            raise Forbidden(_("This result is settled. Only an organiser can change it now."))

    def confirms(self, match: Match, write: Write) -> bool:
        pairing = pairing_of(match)
        return pairing is not None and adds_agreement(pairing, write, match)

    def is_settled(self, match: Match) -> bool:
        pairing = pairing_of(match)
        return pairing is not None and closed_to_teams(pairing, match)

    def prepare(self, sheet: Sheet) -> None:
        """The clock binds from the moment it runs out, however late the task that calls time."""
        match, pairing = sheet.match, pairing_of(sheet.match)
        if pairing is None or pairing.round.time_called or pairing.round.clock_state != "over":
            return
        seated = match.hand_count or not pairing.ahead or match.in_series.number > 1
        if seated and not (match.result or match.hand_limit):
            match.hand_limit = sheet.replay.hands_played + 1
            match.time_up_at = pairing.round.clock_ends_at

    def review(self, change: MatchChange) -> None:
        match, pairing = change.sheet.match, pairing_of(change.sheet.match)
        if pairing and pairing.ahead and change.action == Action.HAND_ADDED:
            _bind_if_begun_in_time(pairing, change)
        if pairing and match.played_at == pairing.round.published_at and has_scores(match):
            match.played_at = change.write.entered_at
        if pairing is None or not change.moves_tables:
            return
        said = match.in_series
        tournament = pairing.round.tournament = lock_after_match(pairing.round.tournament)
        if change.action == Action.DISPUTED:
            _dispute(said, change.write.by)
        elif change.action == Action.CONFIRMED:
            _agree(said, change.write.by)
        elif match.result != change.result_before:
            said.stance_a, said.stance_b, said.approved = "", "", False
            if match.result:
                _agree(said, change.write.by)
        else:
            return
        update(said, ("stance_a", "stance_b", "approved"))
        unopposed = tournament.confirmation == Confirmation.NONE and not said.disputed
        match.confirmed = match.result is not None and (said.agreed or unopposed)

    def changed(self, change: MatchChange) -> None:
        match, pairing = change.sheet.match, pairing_of(change.sheet.match)
        if pairing is None:
            return
        tournament = pairing.round.tournament
        if not change.moves_tables:
            publish(scores_topic(tournament.pk))
            return
        record(tournament, _deed(change), change.write.by, **_facts(pairing, change))
        follow_series(pairing, change.write.by, by_hands=change.action in _BY_HANDS)
        if not isinstance(change.write, SlipWrite):
            newly_counts = bool(match.confirmed and not change.confirmed_before)
            follow_result(pairing, change.write, newly_counts=newly_counts)

    def series(self, match: Match) -> Series | None:
        pairing = pairing_of(match)
        return series_at(pairing, match.club.visibility) if pairing else None

    def bid_changed(self, match: Match) -> None:
        if pairing := pairing_of(match):
            publish(scores_topic(pairing.round.tournament_id))

    def fragment(self, place: Place, sheet: Sheet, request: HttpRequest | None) -> str:
        return match_fragment(place, sheet, request) if sheet.match.event else ""


def _bind_if_begun_in_time(pairing: Pairing, change: MatchChange) -> None:
    """A match that seemed to be waiting for its table at zero turns out to have been playing."""
    match, zero = change.sheet.match, pairing.round.clock_ends_at
    if zero and not match.hand_limit and change.write.entered_at < zero <= change.write.arrived_at:
        match.hand_limit, match.time_up_at = change.sheet.replay.hands_played + 1, zero


def _agree(said: SeriesMatch, actor: Actor) -> None:
    if is_organiser(actor, said.pairing.round.tournament):
        said.stance_a, said.stance_b, said.approved = "", "", True
    for side in sides_held(actor, said.pairing):
        setattr(said, f"stance_{side}", Stance.AGREED)


def _dispute(said: SeriesMatch, actor: Actor) -> None:
    """An organiser's doubt is for both sides to answer."""
    said.approved = False
    for side in sides_held(actor, said.pairing) or SIDES:
        setattr(said, f"stance_{side}", Stance.DISPUTED)


def _deed(change: MatchChange) -> Deed:
    if change.action in (Action.CONFIRMED, Action.DISPUTED):
        return Deed(change.action.value)
    if change.action in _LATE_DEEDS:
        return _LATE_DEEDS[change.action]
    if change.sheet.match.result == change.result_before:
        return Deed.MATCH_EDITED
    return Deed.CORRECTED if change.result_before else Deed.RESULT


def _facts(pairing: Pairing, change: MatchChange) -> dict[str, Any]:
    match = change.sheet.match
    before = change.result_before if change.result_before != match.result else None
    held = sides_held(change.write.by, pairing)
    return {
        **({"late": True} if before and change.action in _BY_HANDS else {}),
        "round": pairing.round.number,
        "table": pairing.table,
        "entries": pairing.entry_ids,
        "match": match.public_id,
        **({"in_series": match.in_series.number} if pairing.best_of > 1 else {}),
        "card": getattr(pairing, f"side_{held[0]}") if held else (),
        "before": _result(before),
        "after": None if match.deleted_at else _result(match.result),
    }


def _result(result: Result | None) -> dict[str, Any] | None:
    if result is None:
        return None
    return {"totals": result.totals, "winner": result.winner, "walkover": result.walkover}
