"""Who is at the desk, and how its buttons and small forms are answered.

A plain form gets a redirect. htmx stays on the page and gets a notice.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from clubs.access import actor_of
from clubs.models import Role
from core.errors import Conflict, Forbidden, Invalid, NotFound
from core.web.forms import form_page
from core.web.htmx import HtmxRequest, as_notice
from core.web.questions import Question, asking
from core.web.refusals import refusal_page, sentence
from tournaments.access import tournament_to_run
from tournaments.models import Tournament
from tournaments.services import WouldVoid

View = Callable[..., HttpResponse]


def page(*methods: str, role: Role = Role.ORGANISER) -> Callable[[View], View]:
    """A view of `(request, tournament, by, ...)`, run in the club's time zone."""

    def decorate(view: View) -> View:
        @never_cache
        @require_http_methods(["GET", "HEAD", *methods])
        @wraps(view)
        def at_the_desk(request: HtmxRequest, tournament_id: str, **path: Any) -> HttpResponse:
            by = actor_of(request)
            try:
                tournament = tournament_to_run(by, tournament_id, role)
            except (Forbidden, NotFound):
                if by.account or request.htmx or request.method == "POST":
                    raise
                return redirect_to_login(request.get_full_path())
            with timezone.override(tournament.club.zone):
                return view(request, tournament, by, **path)

        return at_the_desk

    return decorate


def action(
    form_class: type[forms.Form] = forms.Form,
    *,
    then: str = "desk",
    role: Role = Role.ORGANISER,
    ask: Callable[..., Question | None] | None = None,
) -> Callable[[Callable[..., str | HttpResponse | None]], View]:
    """A view from a function of `(tournament, by, ...)`, the path's parts and the form's data.

    The function calls a service, and may return a sentence to show or an answer of its own.
    `ask` is given `(request, tournament, ...)` and the path's parts, and says what to ask first.
    """

    def decorate(act: Callable[..., str | HttpResponse | None]) -> View:
        @require_POST
        @wraps(act)
        def view(request: HtmxRequest, tournament_id: str, **path: Any) -> HttpResponse:
            by = actor_of(request)
            tournament = tournament_to_run(by, tournament_id, role)
            form = form_class(request.POST)
            if form.is_valid():
                if question := ask(request, tournament, **path) if ask else None:
                    question.back = reverse(then, args=[tournament_id])
                try:
                    with asking(request, question):
                        outcome = act(tournament, by, **path, **form.cleaned_data)
                except WouldVoid as refusal:
                    raise void_question(refusal) from None
                except (Invalid, Conflict) as refusal:
                    form.add_error(None, sentence(refusal))
                else:
                    return done(request, tournament, outcome, then)
            return _refused(request, tournament, form, then)

        return view

    return decorate


def void_question(refusal: WouldVoid) -> Question:
    after = _(
        "They will be played again with the right teams. Their hands stay in the history. "
        "Nothing has changed yet."
    )
    yes = _("Void them and make the change")
    return Question(
        _("Void later matches?"), f"{sentence(refusal)} {after}", yes=yes, field="void_later"
    )


def problems_of(form: forms.Form) -> str:
    return " ".join(
        f"{label}: {problem}" if (label := _label(form, name)) else str(problem)
        for name, problems in form.errors.items()
        for problem in problems
    )


def _label(form: forms.Form, name: str) -> str:
    return str(form.fields[name].label or "") if name in form.fields else ""


def done(
    request: HtmxRequest, tournament: Tournament, outcome: str | HttpResponse | None, then: str
) -> HttpResponse:
    if isinstance(outcome, HttpResponse):
        return outcome
    if request.htmx:
        return as_notice(render(request, "tournaments/desk/said.html", {"words": outcome}))
    if outcome:
        messages.success(request, outcome)
    return redirect(then, tournament.public_id)


def _refused(
    request: HtmxRequest, tournament: Tournament, form: forms.Form, then: str
) -> HttpResponse:
    if request.htmx:
        return refusal_page(request, problems_of(form), 400)
    if form.visible_fields():
        return form_page(request, "tournaments/desk/retry.html", form, tournament=tournament)
    messages.error(request, problems_of(form))
    return redirect(then, tournament.public_id)
