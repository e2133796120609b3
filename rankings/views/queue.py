"""Ticking who is here, and starting the next table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from clubs.access import actor_of, club_for
from clubs.models import Role
from clubs.views.spellings import known_spellings
from core.text.names import whole_number
from core.web.forms import form_page, posted, refusals_as_notices
from core.web.refusals import refusals_on
from rankings.forms import AttendanceForm
from rankings.selectors.queue import queue_of, regulars
from rankings.services.queue import start_next_table, tick_players


@never_cache
@require_http_methods(["GET", "POST"])
def who_is_here(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.SCORER)
    queue = queue_of(club)
    here = [player.name for player in queue.here]
    form = AttendanceForm(posted(request), here=here, offered=regulars(club, insider=True))
    if form.is_valid():
        with refusals_on(form):
            names = known_spellings(request, club, form.names())
            tick_players(club=club, names=names, by=actor, seen=request.POST.getlist("seen"))
            return redirect("night", slug)
    seen = request.POST.getlist("seen") if form.is_bound else here if queue.ticked else []
    return form_page(request, "rankings/who_is_here.html", form, club=club, seen=seen, tab="night")


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.SCORER)
    seen = [whole_number(pk) or 0 for pk in request.POST.get("seats", "").split()]
    with refusals_as_notices(request):
        return redirect("match-score", start_next_table(club=club, by=actor, seen=seen).public_id)
    return redirect("night", slug)
