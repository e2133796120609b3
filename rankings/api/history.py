"""Importing results, and exporting results, hands and rankings."""

from django.http import HttpResponse
from django.utils import translation

from clubs.api.base import ClubView
from clubs.api.files import CSV_FILE, UPLOAD, XLSX_FILE, DownloadView, upload_of
from clubs.models import Role
from clubs.spreadsheets import read_results
from core.api.operations import operation
from core.api.shapes import Json
from rankings.api.base import BoardView
from rankings.api.serializers import (
    BoardQuerySerializer,
    ImportedResultsSerializer,
    ResultsQuerySerializer,
)
from rankings.presenters.exports import export_file
from rankings.services.imports import import_results, plan_import


class ResultsImportView(ClubView):
    @operation(body=UPLOAD, query=ResultsQuerySerializer, answer=ImportedResultsSerializer)
    def post(self) -> Json:
        """Add past results from a spreadsheet: all of them or none, and none twice."""
        club, query = self.club_for(Role.ORGANISER), self.query()
        file = upload_of(self.request)
        reading = read_results(file, date_order=query["date_order"], sheet=query["sheet"])
        service = plan_import if query["dry_run"] else import_results
        plan = service(club=club, game=query["game"], rows=reading.rows, by=self.actor)
        return {
            "added": plan.added,
            "already_here": plan.already_here,
            "new_players": plan.new_players,
            "skipped": reading.skipped,
        }


class ExportView(DownloadView, BoardView):
    table = ""
    kind = ""

    def export(self) -> HttpResponse:
        board = self.board
        with translation.override("en"):  # programs rely on the columns' names
            return export_file(board, self.table, self.kind)


class CsvExportView(ExportView):
    kind = "csv"

    @operation(query=BoardQuerySerializer, also=CSV_FILE)
    def get(self) -> HttpResponse:
        """The table as CSV, with hidden players under their aliases."""
        return self.export()


class XlsxExportView(ExportView):
    kind = "xlsx"

    @operation(query=BoardQuerySerializer, also=XLSX_FILE)
    def get(self) -> HttpResponse:
        """The table for Excel, with hidden players under their aliases."""
        return self.export()
