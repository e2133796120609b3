"""Adding an adjustment. It is corrected where hands are."""

from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of
from core.errors import NotFound
from core.web.forms import posted
from core.web.refusals import refusals_on
from scoring import services
from scoring.access import check_may_adjust, match_to_score
from scoring.forms.adjustments import AdjustmentForm
from scoring.presenters.board import Board
from scoring.selectors.sheets import load_sheet
from scoring.views.writes import write_of


@never_cache
@require_http_methods(["GET", "POST"])
def adjust(request: HttpRequest, match_id: str) -> HttpResponse:
    actor = actor_of(request)
    sheet = load_sheet(match_to_score(actor, match_id))
    if not sheet.rules.scores_points:
        raise NotFound(_("This game's totals are hands won, so it has no adjustments."))
    check_may_adjust(actor, sheet.match)
    form = AdjustmentForm(posted(request), sheet=sheet)
    if form.is_valid():
        with refusals_on(form):
            services.record_hand(match_id=match_id, hand=form.hand(), write=write_of(request))
            return redirect("match-score", match_id)
    context = {
        "form": form,
        "match": sheet.match,
        "totals": Board(sheet, insider=True).totals_in_words,
        "client_id": uuid4(),
    }
    return render(request, "scoring/adjust.html", context, status=400 if form.is_bound else 200)
