"""The fairest partnerships for those present."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from core.errors import Invalid
from core.text.names import name_key, tidy
from core.web.refusals import sentence
from rankings.forms import names_in
from rankings.selectors.forecasts import Matchup, fair_seating
from rankings.selectors.leaderboards import Leaderboard
from rankings.selectors.night import night_table
from rankings.selectors.nights import latest_night
from rankings.selectors.queue import regulars
from rankings.views.reading import board_context, board_for
from scoring.models import SEAT_FIELDS


@require_safe
def partnerships(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_for(request, slug)
    typed = names_in(request.GET.get("others", ""))
    names = [name for name in map(tidy, [*request.GET.getlist("player"), *typed]) if name]
    offered = regulars(board.club, insider=board.insider)
    context = board_context(board) | {"section": "fair", "offered": offered, "names": names}
    if "others" in request.GET or names:
        # Those named last sit out, which should be whoever has played most tonight.
        night = latest_night(board.club)
        rows = night_table(night, insider=board.insider)["rows"] if night else []
        played = {name_key(row["name"]): row["played"] for row in rows}
        try:
            seating = fair_seating(board, sorted(names, key=lambda n: played.get(name_key(n), 0)))
        except Invalid as refusal:
            context["error"] = sentence(refusal)
        else:
            context |= {
                "tables": [(one, _start_url(board, one)) for one in seating.tables],
                "alternatives": [(one, _start_url(board, one)) for one in seating.alternatives],
                "sitting_out": seating.sitting_out,
            }
    return render(request, "rankings/fair.html", context, status=400 if "error" in context else 200)


def _start_url(board: Leaderboard, matchup: Matchup) -> str:
    query = {"club": board.club.slug, **dict(zip(SEAT_FIELDS, matchup.seats, strict=True))}
    return f"{reverse('match-start', args=[board.game])}?{urlencode(query)}"
