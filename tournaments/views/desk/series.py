"""Typing a whole series from a slip, and the house rules of the playoff and the final."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Role
from core.errors import Conflict, NotFound
from core.web.editing import editing
from core.web.forms import form_page, posted
from core.web.htmx import HtmxRequest
from core.web.questions import Question, asking
from core.web.refusals import refusals_on
from scoring.protocols import Write
from scoring.views.results import short_score
from tournaments import services
from tournaments.access import is_organiser
from tournaments.forms.desk.series import SlipForm, StageRulesForm
from tournaments.models import Tournament
from tournaments.pairing import StageName, stages_in
from tournaments.presenters.desk.rows import entries_at
from tournaments.presenters.series import series_in_words
from tournaments.selectors import Table
from tournaments.views.desk.actions import done, page, void_question
from tournaments.views.desk.results import pairing_at, table_of


@page("POST", role=Role.SCORER)
def slip(request: HtmxRequest, tournament: Tournament, by: Actor, pk: int) -> HttpResponse:
    table = table_of(tournament, pairing_at(tournament, by, pk))
    sides = entries_at(table.pairing)
    form = SlipForm(posted(request), table=table, game=tournament.game, sides=sides)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_on(form):
            if data["sides"] != sides:
                raise Conflict(_("Other teams are at this table now. Check the names."))
            write = Write(by, void_later=data["void_later"])
            try:
                with asking(request, _ended_early(table, data["lines"])):
                    services.enter_series(
                        tournament=tournament, pairing_id=pk, lines=data["lines"], write=write
                    )
            except services.WouldVoid as refusal:
                if is_organiser(by, tournament):
                    raise void_question(refusal) from None
                raise
            saved = table_of(tournament, pairing_at(tournament, by, pk))
            words = series_in_words(saved.series, saved.pairing.best_of)
            return done(request, tournament, f"{saved.pairing}: {words or _('Saved.')}", "desk")
    context = {"tournament": tournament, "table": table}
    return form_page(request, "tournaments/desk/slip.html", form, **context)


def _ended_early(table: Table, lines: Sequence[services.SlipLine]) -> Question | None:
    """Of the first line that is too low to end a match. Later matches have the same rules."""
    matches = table.matches
    questions = (
        short_score(matches[min(index, len(matches) - 1)], line.totals)
        for index, line in enumerate(lines if matches else ())
    )
    return next(filter(None, questions), None)


@page("POST")
def stage_rules(
    request: HttpRequest, tournament: Tournament, by: Actor, stage: StageName
) -> HttpResponse:
    def draw(data: QueryDict | None) -> StageRulesForm:
        if stage not in stages_in(tournament.settings):
            raise NotFound(_("This tournament has no playoff. Give it one in the settings."))
        return StageRulesForm(data, tournament=tournament, stage=stage)

    with editing(request, draw, lock=tournament) as form:
        if form.is_valid():
            with refusals_on(form):
                services.edit_tournament(tournament=tournament, by=by, **form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect("desk-settings", tournament.public_id)
    return form_page(request, "tournaments/desk/stage_rules.html", form, tournament=tournament)
