"""Keeping a table's series in step with its results."""

from datetime import datetime

from clubs.access import Actor
from scoring.models import Match
from scoring.selectors.sheets import load_sheet
from scoring.services.batches import create_matches
from scoring.services.late_hands import sheet_at_zero
from tournaments.models import EntryStatus, Pairing, SeriesMatch
from tournaments.selectors.series import series_of
from tournaments.services.matches import has_scores, locked_matches, new_match, void
from tournaments.services.seating import seat


def follow_series(pairing: Pairing, by: Actor, *, by_hands: bool = False) -> None:
    """Point the table at the match that its results lead to, making that match if need be.

    Later matches that have scores stay, uncounted, in case a correction is itself corrected.
    A match won `by_hands` from before zero is followed by one more, in whatever order they arrive.
    """
    if pairing.best_of == 1:
        return
    pairing.refresh_from_db(fields=["match", "last_match"])
    matches = matches_in_order(pairing)
    before = next(match for match in matches if match.pk == pairing.match_id)
    number = before.in_series.number
    if pairing.last_match is None and is_out_of_time(pairing, before):
        pairing.last_match = number
    if by_hands and pairing.last_match in (number, number + 1):
        pairing.last_match = number + _was_won_by_zero(before)
    zero = before.time_up_at if pairing.last_match == number + 1 else None
    present = series_of(pairing, matches).present
    if present > len(matches):
        matches.append(add_match(pairing, matches[-1], by, time_up_at=zero))
    pairing.match = matches[present - 1]
    pairing.save(update_fields=["match", "last_match"])
    unneeded = []
    while len(matches) > present and not has_scores(matches[-1]):
        unneeded.append(matches.pop())
    if unneeded:
        SeriesMatch.objects.filter(match__in=unneeded).delete()
        void(pairing.round.tournament, unneeded, by)


def _was_won_by_zero(match: Match) -> bool:
    if match.time_up_at is None or match.reported or match.ended:
        return False
    return sheet_at_zero(load_sheet(match)).replay.finished


def matches_in_order(pairing: Pairing) -> list[Match]:
    """Locked, and as they are now."""
    return sorted(locked_matches([pairing]).values(), key=lambda match: match.in_series.number)


def is_out_of_time(pairing: Pairing, match: Match) -> bool:
    """The clock spares a table that was still waiting for its place at zero."""
    return pairing.round.clock_state == "over" and bool(match.hand_limit or not pairing.ahead)


def add_match(
    pairing: Pairing, previous: Match, by: Actor, *, time_up_at: datetime | None = None
) -> Match:
    """The match after `previous`, with its rules, and its seats unless the players have changed."""
    tournament, number = pairing.round.tournament, previous.in_series.number + 1
    left = tournament.entries.filter(pk__in=pairing.entry_ids, status=EntryStatus.WITHDRAWN)
    match = new_match(tournament, pairing, previous.rules, gone={entry.pk for entry in left})
    seat(tournament, [(pairing, match)])
    if set(match.player_ids) == set(previous.player_ids):
        match.seat0_id, match.seat1_id, match.seat2_id, match.seat3_id = previous.player_ids
    if time_up_at:
        match.hand_limit, match.time_up_at = 1, time_up_at
    if pairing.last_match and number > pairing.last_match:
        # Level in a bracket when time ran out: the first hand that parts them decides.
        match.hand_limit, match.draw_allowed = 1, False
    create_matches(club=tournament.club, matches=[match], by=by)
    pairing.series.create(number=number, match=match, approved=bool(match.walkover))
    return match
