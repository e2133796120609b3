"""Importing results, and exporting results, hands and rankings."""

from dataclasses import asdict

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import answers
from clubs.api.files import CSV_FILE, UPLOAD, XLSX_FILE, DownloadView, ImportView
from clubs.models import Role
from clubs.spreadsheets import read_results
from rankings.api.base import BoardView
from rankings.api.serializers import (
    BoardQuerySerializer,
    ImportedResultsSerializer,
    ResultsQuerySerializer,
)
from rankings.presenters.exports import export_file
from rankings.services.imports import import_results, plan_import


class ResultsImportView(ImportView):
    @extend_schema(
        request=UPLOAD,
        parameters=[ResultsQuerySerializer],
        responses=answers({200: ImportedResultsSerializer}),
    )
    def post(self, request: Request, slug: str) -> Response:
        """Add past results from a spreadsheet: all of them or none, and none twice."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        query = self.query(ResultsQuerySerializer)
        reading = read_results(self.upload(), date_order=query["date_order"], sheet=query["sheet"])
        service = plan_import if query["dry_run"] else import_results
        plan = service(club=club, game=query["game"], rows=reading.rows, by=self.actor)
        return Response(
            {
                "added": plan.added,
                "already_here": plan.already_here,
                "new_players": plan.new_players,
                "skipped": [asdict(row) for row in reading.skipped],
            }
        )


class CsvExportView(DownloadView, BoardView):
    table = ""
    kind = "csv"

    @extend_schema(parameters=[BoardQuerySerializer], responses=CSV_FILE)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The table as CSV, with hidden players under their aliases."""
        board, _query = self.board(slug, BoardQuerySerializer)
        # Programs rely on the columns' names.
        with translation.override("en"):
            return export_file(board, self.table, self.kind)


class XlsxExportView(CsvExportView):
    kind = "xlsx"

    @extend_schema(parameters=[BoardQuerySerializer], responses=XLSX_FILE)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The table for Excel, with hidden players under their aliases."""
        return super().get(request, slug)
