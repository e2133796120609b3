"""Entering or correcting a final score without hands."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of
from core.web.refusals import refusals_on
from scoring import services
from scoring.access import match_to_score
from scoring.forms.results import ReportForm
from scoring.views.writes import write_of


@never_cache
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_to_score(actor_of(request), match_id)
    form = ReportForm(request.POST or None, match=match, prefilled=True)
    if form.is_valid():
        with refusals_on(form):
            services.report_result(
                match_id=match_id,
                totals=form.totals(),
                winner=form.named_winner(),
                write=write_of(request),
            )
            return redirect("match-score", match_id)
    context = {"form": form, "match": match}
    return render(request, "scoring/report.html", context, status=400 if form.is_bound else 200)
