"""Which cards a browser holds. Their keys live on its keyring, never in its address bar."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import Actor, actor_of, keep_keys
from core.errors import NotFound
from tournaments.access import (
    card_for,
    cards_held,
    find_tournament,
    tournament_to_watch,
)
from tournaments.models import Entry
from tournaments.presenters.cards.situation import card_path


@never_cache
@require_safe
def take_card(request: HttpRequest, tournament_id: str, key: str) -> HttpResponse:
    entry = card_for(tournament_id, key)
    keep_keys(request, key)
    return redirect(card_path(entry))


@never_cache
@require_safe
def choose_card(request: HttpRequest, tournament_id: str) -> HttpResponse:
    actor = actor_of(request)
    tournament = tournament_to_watch(actor, tournament_id)
    entries = list(cards_held(actor, tournament).order_by("pk"))
    if len(entries) == 1:
        return redirect(card_path(entries[0]))
    context = {"tournament": tournament, "entries": entries}
    return render(request, "tournaments/cards/choose.html", context)


@never_cache
@require_safe
def share_card(request: HttpRequest, tournament_id: str, entry_id: int) -> HttpResponse:
    actor = actor_of(request)
    entry = held_card(actor, tournament_id, entry_id)
    context = {
        "entry": entry,
        "back": card_path(entry),
        "key": entry.key if actor.holds(entry.key) else entry.partner_key,
    }
    return render(request, "tournaments/cards/share.html", context)


def held_card(actor: Actor, tournament_id: str, entry_id: int | None) -> Entry:
    tournament = find_tournament(tournament_id)
    held = cards_held(actor, tournament) if tournament else ()
    entry = next((each for each in held if each.pk == entry_id), None)
    if entry is None:
        raise NotFound(
            _(
                "This phone does not hold that card, or the card was replaced. "
                "Scan your team's code, or ask the organiser for a new one."
            )
        )
    return entry
