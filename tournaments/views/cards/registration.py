"""Registering from the public link, with no account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of, keep_keys
from core.web.refusals import refusals_on
from tournaments import services
from tournaments.access import cards_held, is_insider, tournament_to_watch
from tournaments.forms.cards import RegistrationForm
from tournaments.presenters.cards.situation import card_path
from tournaments.selectors import places_left
from tournaments.selectors.texts import text_for


@never_cache
@require_http_methods(["GET", "POST"])
def register(request: HttpRequest, tournament_id: str) -> HttpResponse:
    actor = actor_of(request)
    tournament = tournament_to_watch(actor, tournament_id)
    data = request.POST if request.method == "POST" else None
    form = RegistrationForm(data, mixer=tournament.is_mixer)
    if form.is_valid():
        with refusals_on(form):
            entry = services.register(
                tournament=tournament,
                players=form.players(),
                name=form.team(),
                contact=form.cleaned_data["contact"],
                by=actor,
            )
            keep_keys(request, entry.key)
            messages.success(request, _("This is your card. Keep it for the whole tournament."))
            return redirect(card_path(entry))
    left = places_left(tournament)
    context = {
        "tournament": tournament,
        "about": text_for(tournament, insider=is_insider(actor, tournament))(tournament.about),
        "form": form,
        "places_left": left,
        "turned_away": left == 0 and not tournament.waiting_list,
        "members_only": not actor.may_read(tournament.club),
        "entries": cards_held(actor, tournament).order_by("pk"),
    }
    status = 400 if form.is_bound else 200
    return render(request, "tournaments/cards/register.html", context, status=status)
