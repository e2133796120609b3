"""Standings and results as files, and for organisers the entries."""

from django.http import HttpResponse
from django.urls import URLPattern, path

from clubs.api.files import CSV_FILE, XLSX_FILE, DownloadView
from core.api.operations import operation
from tournaments.api.base import TournamentView
from tournaments.presenters.exports import export


def _route(table: str, kind: str) -> URLPattern:
    """Each file is an operation of its own in the schema, with its own content type."""

    class ExportView(DownloadView, TournamentView):
        @operation(also=CSV_FILE if kind == "csv" else XLSX_FILE, id=f"tournaments_{table}_{kind}")
        def get(self) -> HttpResponse:
            """The table as a file. Its headings follow `Accept-Language`."""
            tournament = self.to_run() if table == "entries" else self.tournament
            return export(tournament, table=table, kind=kind, insider=self.insider)

    return path(f"{table}.{kind}", ExportView.as_view(), name=f"tournament-{table}-{kind}")


urlpatterns = [
    _route(table, kind) for table in ("standings", "results", "entries") for kind in ("csv", "xlsx")
]
