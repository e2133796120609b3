"""Creating a tournament, changing its settings, and deleting it."""

from collections.abc import Mapping

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import Actor, actor_of, club_for
from clubs.models import Club, Role
from core.errors import Forbidden, NotFound
from core.web.editing import editing
from core.web.forms import form_page, posted
from core.web.refusals import refusals_on, sentence
from scoring.rules import GAMES
from tournaments import selectors, services
from tournaments.forms.desk.settings import EveningForm, TournamentForm
from tournaments.models import Tournament
from tournaments.pairing import Format, stages_in
from tournaments.presenters.desk.advice import advise
from tournaments.services.settings import WouldReopen
from tournaments.views.desk.actions import page

_NEW = "tournaments/desk/new.html"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, slug: str) -> HttpResponse:
    by = actor_of(request)
    try:
        club = club_for(by, slug, Role.ORGANISER)
    except (Forbidden, NotFound):
        if by.account or request.method == "POST":
            raise
        return redirect_to_login(request.path)
    with timezone.override(club.zone):
        if "suggest" in request.POST:
            return _suggestion(request, club)
        form = TournamentForm(posted(request), tournament=_blank(club))
        if form.is_valid():
            with refusals_on(form):
                tournament = services.create_tournament(club=club, by=by, **form.options())
                return redirect("desk", tournament.public_id)
        return form_page(request, _NEW, form, club=club, evening=EveningForm())


@page("POST")
def edit(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    def draw(data: QueryDict | None) -> TournamentForm:
        locked = services.locked_options(tournament)
        return TournamentForm(data, tournament=tournament, locked=locked)

    question = ""
    with editing(request, draw, lock=tournament) as form:
        if form.is_valid():
            with refusals_on(form):
                try:
                    services.edit_tournament(
                        tournament=tournament,
                        by=by,
                        may_reopen="reopen" in request.POST,
                        **form.options(),
                    )
                except WouldReopen as refusal:
                    question = sentence(refusal)
                else:
                    messages.success(request, _("Saved."))
                    return redirect("desk", tournament.public_id)
    context = {
        "tournament": tournament,
        "club": tournament.club,
        "locked": form.locked,
        "stages": stages_in(tournament.settings),
        "reopening": question,
    }
    return form_page(request, "tournaments/desk/settings.html", form, **context)


@page("POST")
def delete(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    if request.method == "POST":
        services.delete_tournament(tournament=tournament, by=by)
        messages.success(request, _("The tournament is deleted."))
        return redirect("club-tournaments", tournament.club.slug)
    context = {"tournament": tournament, "contents": selectors.contents_of(tournament)}
    return render(request, "tournaments/desk/delete.html", context)


def _blank(club: Club) -> Tournament:
    """A club most likely plays what it played last time, and in the same place."""
    last = club.tournaments.order_by("pk").last()
    game, venue = (last.game, last.venue) if last else (next(iter(GAMES)), "")
    return Tournament(club=club, game=game, venue=venue, format=Format.SWISS)


def _suggestion(request: HttpRequest, club: Club) -> HttpResponse:
    """The same form with advice. Its format is filled in, unless the organiser has chosen one."""
    sent, evening, advice = request.POST.dict(), EveningForm(request.POST), None
    suggested = sent.get("suggested") or _shape_of({})
    if evening.is_valid():
        size, hours = evening.cleaned_data["size"], evening.cleaned_data["hours"]
        form = TournamentForm(sent, tournament=_blank(club))
        own_choice = _shape_of(sent) != suggested and sent["suggest"] != "take"
        advice = advise(form, size, hours, keep_format=own_choice)
        if not own_choice:
            sent |= advice.fields
            suggested = _shape_of(sent)
    form = TournamentForm(sent, tournament=_blank(club))
    form.errors.clear()  # it has not been sent yet
    context = {"form": form, "club": club, "evening": evening, "advice": advice}
    return render(request, _NEW, context | {"suggested": suggested})


def _shape_of(sent: Mapping[str, str]) -> str:
    usual = {"format": Format.SWISS, "rounds": "", "legs": "1", "groups": "1", "playoff": ""}
    return ",".join(sent.get(name) or value for name, value in usual.items())
