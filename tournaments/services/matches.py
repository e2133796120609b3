"""The matches behind a tournament's tables: making, reseating and voiding them in bulk."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.utils import timezone

from clubs.access import Actor
from core.db.bulk import insert_all
from scoring.models import Action, Match, Status
from scoring.rules import SEATS, Result, Score
from scoring.services.batches import create_matches, lock_matches, revise_matches
from scoring.services.endings import set_reported
from scoring.services.seating import SEATING_FIELDS
from tournaments.models import Entry, Pairing, SeriesMatch, Tournament
from tournaments.pairing import stage_of
from tournaments.services.seating import seat


def has_scores(match: Match) -> bool:
    return not match.deleted_at and (match.hand_count > 0 or match.reported_a is not None)


def locked_matches(pairings: Iterable[Pairing]) -> dict[int | None, Match]:
    """Every match of these tables, by id. Each has its `in_series`."""
    wanted = Match.objects.filter(in_series__pairing__in=[pairing.pk for pairing in pairings])
    return {match.pk: match for match in lock_matches(wanted.select_related("in_series"))}


def tables_with_scores(matches: Iterable[Match]) -> set[int]:
    """The ids of their pairings."""
    return {match.in_series.pairing_id for match in matches if has_scores(match)}


def make_matches(
    tournament: Tournament, pairings: Sequence[Pairing], by: Actor, *, gone: Iterable[int] = ()
) -> None:
    """Give each pairing its first match, for `save_pairings`. Those `gone` lose by walkover."""
    gone, seated = set(gone), []
    for pairing in pairings:
        pairing.best_of, rules = _terms(tournament, pairing)
        pairing.last_match = None
        seated.append((pairing, new_match(tournament, pairing, rules, gone=gone)))
    seat(tournament, seated)
    create_matches(club=tournament.club, matches=[match for _, match in seated], by=by)
    for pairing, match in seated:
        pairing.match = match


def save_pairings(pairings: Sequence[Pairing]) -> None:
    """Store tables that are new or have just been published, each with its first match if any."""
    Pairing.objects.bulk_create(
        [pairing for pairing in pairings if pairing.pk],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["match", "best_of"],
    )
    insert_all([pairing for pairing in pairings if not pairing.pk])
    insert_all(
        [
            SeriesMatch(pairing=pairing, match=pairing.match, approved=bool(pairing.match.walkover))
            for pairing in pairings
            if pairing.match
        ]
    )


def new_match(
    tournament: Tournament, pairing: Pairing, rules: dict[str, Any], *, gone: set[int]
) -> Match:
    """Unsaved and unseated. Until its first score, it has the date of its round's publication."""
    match = Match(
        club=tournament.club,
        game=tournament.game,
        rules=rules,
        first_dealer=secrets.choice(SEATS),
        played_at=pairing.round.published_at or timezone.now(),
        event=tournament.public_id,
        draw_allowed=not pairing.slot or pairing.best_of > 1,
        confirmed=False,
    )
    if not gone.isdisjoint(pairing.entry_ids):
        a_came, b_came = gone.isdisjoint(pairing.side_a), gone.isdisjoint(pairing.side_b)
        _give_walkover(match, a_came=a_came, b_came=b_came)
    return match


def renew_fixtures(tournament: Tournament, by: Actor) -> None:
    """Give the league's fixtures that have not begun its present length and house rules."""
    league = Pairing.objects.filter(round__tournament=tournament, round__in_bracket=False)
    matches = locked_matches(league).values()
    begun = {match.in_series.pairing_id for match in matches if has_scores(match) or match.result}
    to_play = [match for match in matches if match.in_series.pairing_id not in begun]
    league.exclude(pk__in=begun).update(best_of=tournament.best_of)
    for match in to_play:
        match.rules = tournament.rules
    revise_matches(
        club=tournament.club, matches=to_play, fields=["rules"], action=Action.EDITED, by=by
    )


def _terms(tournament: Tournament, pairing: Pairing) -> tuple[int, dict[str, Any]]:
    if not pairing.slot:
        return tournament.terms_of(None)
    size = len(pairing.round.line_up[0])
    return tournament.terms_of(stage_of(tournament.settings, pairing.slot, size))


def update_matches(entry: Entry, by: Actor, *, renamed: bool = False) -> None:
    """Seat the entry as it is now in its matches that have no scores, and rename it in the rest."""
    tournament = entry.tournament
    pairings = Pairing.objects.filter(Pairing.seating(entry.pk)).select_related("round").in_bulk()
    to_play, played = [], []
    for match in locked_matches(pairings.values()).values():
        pairing = pairings[match.in_series.pairing_id]
        if not (has_scores(match) or match.result):
            to_play.append((pairing, match))
        elif renamed and not tournament.is_mixer:
            setattr(match, "name_a" if entry.pk in pairing.side_a else "name_b", entry.name)
            played.append(match)
    reseat(tournament, to_play, by)
    revise_matches(
        club=tournament.club,
        matches=played,
        fields=["name_a", "name_b"],
        action=Action.EDITED,
        by=by,
    )


def reseat(tournament: Tournament, seated: Sequence[tuple[Pairing, Match]], by: Actor) -> None:
    """Put each pairing's entries, as they are now, in the seats of its locked match."""
    if seated:
        seat(tournament, seated)
        matches = [match for _, match in seated]
        revise_matches(
            club=tournament.club,
            matches=matches,
            fields=SEATING_FIELDS,
            action=Action.EDITED,
            by=by,
        )


def void(tournament: Tournament, matches: Iterable[Match], by: Actor) -> None:
    """Delete locked matches in the way that keeps their hands and history."""
    kept = [match for match in matches if not match.deleted_at]
    now = timezone.now()
    for match in kept:
        match.deleted_at = now
    revise_matches(
        club=tournament.club, matches=kept, fields=["deleted_at"], action=Action.DELETED, by=by
    )


def _give_walkover(match: Match, *, a_came: bool, b_came: bool) -> None:
    result = Result(Score(), "a" if a_came else "b" if b_came else None, walkover=True)
    set_reported(match, result)
    match.status, match.winner, match.confirmed = Status.FINISHED, result.winner or "", True
