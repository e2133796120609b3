"""Exporting results, hands and rankings."""

from django.http import HttpResponse
from django.utils import translation

from clubs.api.files import CSV_FILE, XLSX_FILE, DownloadView
from core.api.operations import operation
from rankings.api.base import BoardView
from rankings.api.serializers import (
    BoardQuerySerializer,
)
from rankings.presenters.exports import export_file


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
