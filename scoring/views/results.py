"""Entering or correcting a final score without hands."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of
from core.text.bidi import isolate
from core.web.questions import Question, asking
from core.web.refusals import refusals_on
from scoring import services
from scoring.access import match_to_score
from scoring.forms.results import ReportForm
from scoring.models import Match
from scoring.rules import Score
from scoring.views.writes import write_of


@never_cache
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_to_score(actor_of(request), match_id)
    form = ReportForm(request.POST or None, match=match, prefilled=True)
    if form.is_valid():
        with refusals_on(form), asking(request, short_score(match, form.totals())):
            services.report_result(
                match_id=match_id,
                totals=form.totals(),
                winner=form.named_winner(),
                write=write_of(request),
            )
            return redirect("match-score", match_id)
    context = {"form": form, "match": match}
    return render(request, "scoring/report.html", context, status=400 if form.is_bound else 200)


def short_score(match: Match, totals: Score) -> Question | None:
    """What to ask of totals that do not end a match, unless the clock did or they stand already."""
    target, standing = match.game_rules.target, match.result
    if target is None or max(map(abs, totals)) >= target or match.hand_limit:
        return None
    if standing and not standing.walkover and standing.totals == totals:
        return None
    detail = _("%(a)s to %(b)s does not end a match to %(target)s.")
    return Question(
        _("Did the match end early?"),
        detail % {"a": isolate(totals.a), "b": isolate(totals.b), "target": target},
        yes=_("It ended early: save this score"),
        field="early",
        value=f"{totals.a}:{totals.b}",
    )
