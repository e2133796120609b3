"""Importing past results: the preview, the progress, and undoing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from clubs.access import actor_of, club_for
from clubs.models import Role
from clubs.services.imports import remember_columns
from clubs.spreadsheets import Results, result_header
from core.web.forms import form_page, refusals_as_notices
from rankings.forms import ResultsImportForm
from rankings.services.import_plans import (
    MOST_REPLACED,
    ImportPlan,
    game_to_read,
    plan_reading,
    read_history,
)
from rankings.services.undoing import matches_of, undo_import
from rankings.services.uploads import percent_done, start_upload, upload_of, uploads_of
from rankings.views.reading import game_for
from scoring.models import game_choices

SAMPLE_ROWS = 8
SAMPLE_NAMES = 100
EARLIER_IMPORTS = 50


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def import_results(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    form = ResultsImportForm(request, initial={"game": game_for(request, club)})
    context: dict[str, Any] = {"club": club, "tab": "rankings"}
    if form.is_valid():
        game = form.cleaned_data["game"]
        with form.reading():
            table = form.open(club, Results(game_to_read(game)))
            if form.confirmed:
                remember_columns(club, table)
                return redirect(
                    start_upload(
                        club=club,
                        game=game,
                        source=form.source,
                        by=actor,
                        choices=form.choices,
                        replace_rows=form.rows_to_replace,
                    )
                )
            reading = read_history(club, game, table, form.choices)
            plan = plan_reading(
                club=club, game=game, reading=reading, by=actor, replace_rows=form.rows_to_replace
            )
            context |= _preview(plan) | {"skipped": reading.skipped}
            context["game_name"] = dict(game_choices())[game]
    context["header"] = result_header(arabic=get_language() == "ar")
    context["earlier"] = uploads_of(club)[:EARLIER_IMPORTS]
    return form_page(request, "rankings/import.html", form, **context)


def _preview(plan: ImportPlan) -> dict[str, Any]:
    days = [row.day for row in plan.rows]
    return {
        "preview": plan,
        "sample": plan.rows[:SAMPLE_ROWS],
        "names": plan.new_players[:SAMPLE_NAMES],
        "corrections": plan.corrections[:MOST_REPLACED],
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


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: HttpRequest, slug: str, upload_id: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    upload = upload_of(club, upload_id)
    if request.method == "POST":
        with refusals_as_notices(request):
            undo_import(upload=upload, by=actor)
    if request.method == "POST" or not upload.can_be_undone:
        return redirect(upload)
    context = {"club": club, "tab": "rankings", "upload": upload}
    context["count"] = matches_of(upload).count()
    return render(request, "rankings/import_undo.html", context)
