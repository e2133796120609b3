"""Pairing a round, changing its draft, publishing it and taking it back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.access import Actor
from core.errors import Conflict
from core.web.forms import form_page, posted
from core.web.refusals import refusals_on
from tournaments import selectors, services
from tournaments.access import round_to_watch
from tournaments.forms.desk.rounds import ByHandForm, SwapForm
from tournaments.models import Tournament
from tournaments.pairing import planned_rounds
from tournaments.selectors.events import load_event
from tournaments.views.desk import questions
from tournaments.views.desk.actions import action, page


@action()
def pair(tournament: Tournament, by: Actor, number: int, draft: bool = False) -> None:
    services.pair_round(tournament=tournament, by=by, number=number, draft=draft)


@page("POST")
def by_hand(request: HttpRequest, tournament: Tournament, by: Actor, number: int) -> HttpResponse:
    entries = selectors.listed_entries(tournament, insider=True)
    form = ByHandForm(
        posted(request),
        entries=[entries[pk] for pk in load_event(tournament).active if pk in entries],
        table_size=tournament.settings.table_size,
        draft=selectors.draft_round(tournament, entries=entries),
    )
    if form.is_valid():
        with refusals_on(form):
            made = form.cleaned_data
            services.pair_round(tournament=tournament, by=by, number=number, draft=True, **made)
            return redirect("desk", tournament.public_id)
    context = {"tournament": tournament, "number": number}
    return form_page(request, "tournaments/desk/by_hand.html", form, **context)


@action(SwapForm)
def swap(tournament: Tournament, by: Actor, number: int, entries: list[int]) -> str:
    one, other = entries
    services.swap_entries(tournament=tournament, number=number, one=one, other=other, by=by)
    return _("They have changed places.")


@action()
def publish(tournament: Tournament, by: Actor, number: int) -> None:
    services.publish_round(tournament=tournament, number=number, by=by)


@action()
def discard(tournament: Tournament, by: Actor, number: int) -> str:
    if not round_to_watch(by, tournament, number).is_draft:
        raise Conflict(_("Round %(number)s is already published."), number=number)
    services.take_back_round(tournament=tournament, number=number, by=by)
    return _("The draft is discarded.")


@action(ask=questions.taking_back)
def take_back(tournament: Tournament, by: Actor, number: int) -> str:
    whole_league = round_to_watch(by, tournament, number).is_fixtures
    services.take_back_round(tournament=tournament, number=number, by=by, keep_draft=True)
    if whole_league:
        return _("The fixtures are taken back. Teams no longer see them.")
    return _("Round %(number)s is taken back. Teams no longer see it.") % {"number": number}


@page()
def drop(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    choices = range(max(tournament.published_rounds, 1), planned_rounds(load_event(tournament)))
    # A round robin can run past its plan, to make up matches that were missed.
    context = {"tournament": tournament, "choices": choices or [tournament.published_rounds]}
    return render(request, "tournaments/desk/drop.html", context)


@action()
def end_league(tournament: Tournament, by: Actor, number: int) -> str:
    services.edit_tournament(tournament=tournament, by=by, rounds=number)
    return _("The rounds after round %(number)s are dropped.") % {"number": number}
