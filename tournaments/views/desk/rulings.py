"""The page of rulings: settling ties, disqualifying, voiding, and taking any of them back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.access import Actor
from core.text.bidi import isolate
from core.web.forms import posted
from core.web.questions import Question, asking
from core.web.refusals import refusals_on
from tournaments import services
from tournaments.access import entry_of
from tournaments.forms.desk.fields import VoidingForm
from tournaments.models import EntryStatus, Tournament
from tournaments.presenters.desk.rulings import Rulings
from tournaments.selectors.entries import walkovers_for_leaving
from tournaments.views.desk.actions import action, page

PAGE = "desk-rulings"


@page("POST")
def rulings(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    shown = Rulings(tournament, posted(request))
    if shown.sent is not None and _rule(request, shown, by):
        messages.success(request, _("The ruling is made. It shows beside the standings."))
        return redirect(PAGE, tournament.public_id)
    shown.disqualifying.initial["entry"] = request.GET.get("entry")
    context = {"tournament": tournament, "rulings": shown}
    status = 200 if shown.sent is None else 400
    return render(request, "tournaments/desk/rulings.html", context, status=status)


@action(VoidingForm, then=PAGE)
def take_back(tournament: Tournament, by: Actor, pk: int, void_later: bool) -> str:
    ruling = services.take_back_ruling(
        tournament=tournament, ruling_id=pk, by=by, void_later=void_later
    )
    said = [_("The ruling is taken back.")]
    if ruling.entry and ruling.entry.status == EntryStatus.WITHDRAWN:
        said.append(_("The entry is still withdrawn."))
    elif ruling.entry and walkovers_for_leaving(ruling.entry):
        said.append(_("A walkover that a later round rests on stands. Correct it in its round."))
    return " ".join(said)


def _rule(request: HttpRequest, shown: Rulings, by: Actor) -> bool:
    """Act on the form that was sent. If that fails, the page will say why."""
    tournament = shown.tournament
    if (form := shown.disqualifying).is_bound or (form := shown.voiding).is_bound:
        if form.is_valid():
            entry = entry_of(tournament, form.cleaned_data["entry"])
            reason = form.cleaned_data["reason"]
            with refusals_on(form):
                if form is shown.voiding:
                    services.void_results(entry=entry, reason=reason, by=by)
                else:
                    with asking(request, _disqualifying(request, str(entry))):
                        services.disqualify(entry=entry, reason=reason, by=by)
        return not form.errors
    tie = next((tie for tie in shown.ties if tie.form.is_bound), None)
    if tie is None:
        messages.error(
            request, _("This tie has changed since the page was drawn. Look at it again.")
        )
        return False
    if tie.form.is_valid():
        with refusals_on(tie.form):
            services.settle_tie(
                tournament=tournament,
                entries=tie.form.cleaned_data["order"],
                reason=tie.form.cleaned_data["reason"],
                in_bracket=tie.in_bracket,
                level=tie.form.level,
                by=by,
            )
    return not tie.form.errors


def _disqualifying(request: HttpRequest, name: str) -> Question:
    title = _("Disqualify %(name)s?") % {"name": isolate(name)}
    detail = _("They rank last, and a match that they have not finished goes to their opponents.")
    return Question(title, detail, yes=_("Disqualify"), back=request.path)
