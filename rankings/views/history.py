"""Exporting or embedding what the club has."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rankings.presenters.exports import export_file
from rankings.views.leaderboards import embedding_code
from rankings.views.reading import board_context, board_for


@require_safe
def exports(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_for(request, slug)
    context = board_context(board) | {"code": embedding_code(request, board)}
    return render(request, "rankings/exports.html", context)


@require_safe
def export(request: HttpRequest, slug: str, table: str, kind: str) -> HttpResponse:
    return export_file(board_for(request, slug), table, kind)
