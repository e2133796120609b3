"""What a tournament adds to the pages of its matches."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import actor_of
from scoring.models import Match
from scoring.protocols import Place
from scoring.selectors.sheets import Sheet
from tournaments.access import (
    closed_to_teams,
    find_tournament,
    holds_any_card,
    is_organiser,
    pairing_of,
)
from tournaments.presenters.cards.situation import Situation
from tournaments.selectors.opened_cards import card_at
from tournaments.selectors.room import room_of
from tournaments.selectors.series import matches_of


def match_fragment(place: Place, sheet: Sheet, request: HttpRequest | None) -> str:
    if request is None:
        return _under_totals(sheet) if place == "board" else ""
    match, route = sheet.match, request.resolver_match
    pairing = pairing_of(match)
    entry = card_at(request, match) if route and route.url_name == "match-score" else None
    if pairing is None or entry is None:
        return _way_back(request, match) if place == "top" else ""
    tournament = pairing.round.tournament
    now = Situation(room_of(tournament), entry, pairing.round.number)
    context = {
        "now": now,
        **now.on_sheet_of(match),
        "stream": f"{now.stream}&match={match.public_id}",
        "organises": is_organiser(actor_of(request), tournament),
    }
    return render_to_string(f"tournaments/cards/sheet.html#{place}", context, request)


def _under_totals(sheet: Sheet) -> str:
    """A hand in the middle of a match costs no query here."""
    match = sheet.match
    if match.held_hands:
        held = {"count": len(match.held_hands)}
        return render_to_string("tournaments/cards/match.html#held_hands", held)
    if match.result:
        pairing = None if match.confirmed else pairing_of(match)
        context = {"match": match}
        return render_to_string("tournaments/cards/match.html#state", context) if pairing else ""
    if match.hand_limit:
        level = sheet.replay.hands_played >= match.hand_limit
        return render_to_string("tournaments/cards/match.html#last_hand", {"level": level})
    return ""


def _way_back(request: HttpRequest, match: Match) -> str:
    actor, pairing = actor_of(request), pairing_of(match)
    tournament = pairing.round.tournament if pairing else find_tournament(match.event)
    if tournament is None:
        return ""
    holds_card = holds_any_card(actor, tournament)
    if not (holds_card or actor.may_read(match.club)):
        return ""
    context = {
        "tournament": tournament,
        "pairing": pairing,
        "match": match,
        "series": matches_of(pairing) if pairing and pairing.best_of > 1 else (),
        "holds_card": holds_card,
        "locked": pairing is not None and closed_to_teams(pairing, match),
        "organises": is_organiser(actor, tournament),
    }
    return render_to_string("tournaments/cards/match.html#way_back", context)
