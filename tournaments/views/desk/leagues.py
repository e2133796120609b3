"""Moving a round or a fixture, choosing the groups, and starting the next season."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from clubs.access import Actor
from core.web.editing import editing
from core.web.forms import form_page, posted
from core.web.htmx import HtmxRequest
from core.web.refusals import refusals_on
from tournaments import services
from tournaments.forms.desk.leagues import AppointmentForm, CopyForm, GroupsForm
from tournaments.models import EntryStatus, Pairing, Round, Stage, Tournament
from tournaments.selectors import entries_of
from tournaments.selectors.events import load_event
from tournaments.services.rounds import round_of
from tournaments.views.desk.actions import done, page
from tournaments.views.desk.results import pairing_at


@page("POST")
def move_round(
    request: HtmxRequest, tournament: Tournament, by: Actor, number: int
) -> HttpResponse:
    save = partial(services.schedule_round, tournament=tournament, number=number, by=by)
    return _move(request, tournament, partial(round_of, tournament, number), save)


@page("POST")
def move_fixture(request: HtmxRequest, tournament: Tournament, by: Actor, pk: int) -> HttpResponse:
    save = partial(services.schedule_table, tournament=tournament, pairing_id=pk, by=by)
    return _move(request, tournament, partial(pairing_at, tournament, by, pk), save)


def _move(
    request: HtmxRequest,
    tournament: Tournament,
    find: Callable[[], Round | Pairing],
    save: Callable[..., object],
) -> HttpResponse:
    def draw(data: QueryDict | None) -> AppointmentForm:
        return AppointmentForm(data, subject=find())

    with editing(request, draw, lock=tournament) as form:
        if form.is_valid():
            with refusals_on(form):
                save(**form.cleaned_data)
                return done(request, tournament, _("Saved."), "desk")
    return form_page(request, "tournaments/desk/appointment.html", form, tournament=tournament)


@page("POST")
def groups(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    def draw(data: QueryDict | None) -> GroupsForm:
        line_ups = tournament.rounds.published().values_list("line_up", flat=True)
        drawn = [pk for line_up in line_ups for group in line_up for pk in group]
        free = entries_of(tournament).filter(status=EntryStatus.ENTERED).exclude(pk__in=drawn)
        return GroupsForm(data, entries=list(free), groups=tournament.groups)

    with editing(request, draw, lock=tournament) as form:
        if form.is_valid():
            with refusals_on(form):
                services.set_groups(tournament=tournament, groups=form.chosen(), by=by)
                messages.success(request, _("Saved."))
                return redirect("desk-entries", tournament.public_id)
    return form_page(request, "tournaments/desk/groups.html", form, tournament=tournament)


@page("POST")
def copy(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    promotes = tournament.status == Stage.FINISHED and load_event(tournament).has_divisions
    form = CopyForm(posted(request), tournament=tournament, promote=int(promotes))
    if form.is_valid():
        with refusals_on(form):
            new = services.copy_tournament(tournament=tournament, by=by, **form.cleaned_data)
            messages.success(request, _("This is the copy. Its teams have new cards."))
            return redirect("desk", new.public_id)
    return form_page(request, "tournaments/desk/copy.html", form, tournament=tournament)
