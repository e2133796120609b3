"""A team's card, and what the team does from it besides scoring."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clubs.access import actor_of
from core.errors import NotFound
from core.text.names import whole_number
from core.web.htmx import HtmxRequest
from core.web.questions import Question, asking
from tournaments import services
from tournaments.access import cards_held, find_tournament
from tournaments.models import Entry, Pairing
from tournaments.presenters.cards.live import LiveCard
from tournaments.presenters.cards.situation import card_path
from tournaments.selectors.opened_cards import note_opening
from tournaments.selectors.room import room_of
from tournaments.views.cards.keys import held_card


@never_cache
@require_safe
def card(request: HttpRequest, tournament_id: str, entry_id: int) -> HttpResponse:
    actor = actor_of(request)
    try:
        entry = held_card(actor, tournament_id, entry_id)
    except NotFound:
        if not request.COOKIES:
            raise NotFound(
                _(
                    "A card is kept in a cookie, and this browser sent none. Allow cookies for "
                    "this site, or use another browser, then scan your team's code again."
                )
            ) from None
        # Two who came alone become one entry, and the other's number is gone.
        tournament = find_tournament(tournament_id)
        if tournament and any(actor.holds(e.partner_key) for e in cards_held(actor, tournament)):
            return redirect("cards", tournament_id)
        raise
    note_opening(request, entry)
    number = whole_number(request.GET.get("round", ""))
    context = LiveCard(entry, number=number).context(room_of(entry.tournament))
    return render(request, "tournaments/cards/card.html", context)


@require_POST
def act(
    request: HtmxRequest, tournament_id: str, entry_id: int, service: Callable[..., Entry]
) -> HttpResponse:
    """Check in, call the organiser, or take the call back."""
    actor = actor_of(request)
    return done(request, service(entry=held_card(actor, tournament_id, entry_id), by=actor))


@require_POST
def cancel(request: HttpRequest, tournament_id: str, entry_id: int) -> HttpResponse:
    actor = actor_of(request)
    entry = held_card(actor, tournament_id, entry_id)
    tournament = entry.tournament
    question = Question(
        _("Cancel your registration?"),
        _("Cancelling gives your place to someone else, and this card stops working."),
        yes=_("Cancel the registration"),
        back=card_path(entry),
    )
    with asking(request, question):
        services.remove_entry(entry=entry, by=actor)
    messages.success(request, _("Your registration is cancelled."))
    return redirect(tournament if actor.may_read(tournament.club) else "home")


def done(request: HtmxRequest, entry: Entry, pairing: Pairing | None = None) -> HttpResponse:
    """A page with a script stays where it is, and hears of the change from its stream."""
    return HttpResponse(status=204) if request.htmx else redirect(card_path(entry, pairing))
