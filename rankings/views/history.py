"""History in and out: importing results, and exporting or embedding what the club has."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from clubs.access import actor_of, club_for
from clubs.models import Role
from clubs.spreadsheets import read_results, result_header
from core.web.forms import form_page
from rankings.forms import ResultsImportForm
from rankings.presenters.exports import export_file
from rankings.services.imports import ImportPlan, plan_import
from rankings.services.uploads import percent_done, start_upload, upload_of
from rankings.views.leaderboards import embedding_code
from rankings.views.reading import board_context, board_for, game_for
from scoring.models import game_choices

SAMPLE_ROWS = 8
SAMPLE_NAMES = 100


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def import_results(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    form = ResultsImportForm(request, initial={"game": game_for(request, club)})
    context: dict[str, Any] = {"club": club, "tab": "rankings"}
    if form.is_valid():
        game = form.cleaned_data["game"]
        how: dict[str, Any] = {"date_order": form.order_of_dates, "sheet": form.sheet_name}
        if form.confirmed:
            return redirect(start_upload(club=club, game=game, source=form.source, by=actor, **how))
        with form.reading():
            reading = read_results(form.source, **how)
            plan = plan_import(club=club, game=game, rows=reading.rows, by=actor)
            context |= _preview(plan) | {"skipped": reading.skipped}
            context["game_name"] = dict(game_choices())[game]
    context["header"] = result_header(arabic=get_language() == "ar")
    return form_page(request, "rankings/import.html", form, **context)


def _preview(plan: ImportPlan) -> dict[str, Any]:
    days = [row.day for row in plan.rows]
    return {
        "preview": plan,
        "sample": plan.rows[:SAMPLE_ROWS],
        "names": plan.new_players[:SAMPLE_NAMES],
        "first_day": min(days, default=None),
        "last_day": max(days, default=None),
    }


@never_cache
@require_safe
def progress(request: HttpRequest, slug: str, upload_id: str) -> HttpResponse:
    club = club_for(actor_of(request), slug, Role.ORGANISER)
    upload = upload_of(club, upload_id)
    context = {"club": club, "tab": "rankings", "upload": upload, "percent": percent_done(upload)}
    return render(request, "rankings/import_progress.html", context)


@require_safe
def exports(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_for(request, slug)
    context = board_context(board) | {"code": embedding_code(request, board)}
    return render(request, "rankings/exports.html", context)


@require_safe
def export(request: HttpRequest, slug: str, table: str, kind: str) -> HttpResponse:
    return export_file(board_for(request, slug), table, kind)
