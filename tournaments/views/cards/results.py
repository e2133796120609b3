"""A result from the table: reporting only the final score, confirming, and disputing."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from clubs.access import Actor, actor_of
from core.errors import Forbidden
from core.web.htmx import HtmxRequest
from core.web.questions import asking
from core.web.refusals import refusals_on
from scoring.access import match_to_score
from scoring.forms.results import ReportForm
from scoring.models import Match
from scoring.services import Written, report_result
from scoring.views.results import short_score
from scoring.views.writes import write_of
from tournaments.access import closed_to_teams, is_organiser, pairing_of
from tournaments.models import Entry, Pairing
from tournaments.presenters.cards.situation import card_path
from tournaments.views.cards.card import done
from tournaments.views.cards.keys import held_card


@never_cache
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, tournament_id: str, entry_id: int, match_id: str) -> HttpResponse:
    """The address names the match, so that a form left open cannot score the next round."""
    actor = actor_of(request)
    entry = held_card(actor, tournament_id, entry_id)
    match, pairing = _own_table(actor, entry, match_id)
    form = ReportForm(request.POST if request.method == "POST" else None, match=match)
    if form.is_valid():
        with refusals_on(form), asking(request, short_score(match, form.totals())):
            report_result(
                match_id=match_id,
                totals=form.totals(),
                winner=form.named_winner(),
                write=write_of(request),
            )
            return redirect(card_path(entry, pairing))
    organises = is_organiser(actor, entry.tournament)
    context = {
        "form": form,
        "match": match,
        "pairing": pairing,
        "back": card_path(entry, pairing),
        "organises": organises,
        "closed": closed_to_teams(pairing, match) and not organises,
    }
    status = 400 if form.is_bound else 200
    return render(request, "tournaments/cards/report.html", context, status=status)


@require_POST
def judge(
    request: HtmxRequest,
    tournament_id: str,
    entry_id: int,
    match_id: str,
    service: Callable[..., Written],
) -> HttpResponse:
    actor = actor_of(request)
    entry = held_card(actor, tournament_id, entry_id)
    _match, pairing = _own_table(actor, entry, match_id)
    service(match_id=match_id, write=write_of(request))
    return done(request, entry, pairing)


def _own_table(actor: Actor, entry: Entry, match_id: str) -> tuple[Match, Pairing]:
    match = match_to_score(actor, match_id)
    pairing = pairing_of(match)
    if pairing is None or entry.pk not in pairing.entry_ids:
        raise Forbidden(_("This is another team's match. Open your card to find your own."))
    return match, pairing
