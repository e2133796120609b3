"""Standings and results as files."""

from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from clubs.api.files import CSV_FILE, XLSX_FILE, DownloadView
from tournaments.access import is_insider, tournament_to_watch
from tournaments.presenters.exports import export


def _route(table: str, kind: str) -> URLPattern:
    """Each file is an operation of its own in the schema, with its own content type."""

    class ExportView(DownloadView):
        @extend_schema(
            operation_id=f"tournaments_{table}_{kind}",
            summary=f"The {table}, as {kind}",
            description="The headings follow `Accept-Language`.",
            responses=CSV_FILE if kind == "csv" else XLSX_FILE,
        )
        def get(self, request: Request, tournament_id: str) -> HttpResponse:
            tournament = tournament_to_watch(self.actor, tournament_id)
            insider = is_insider(self.actor, tournament)
            return export(tournament, table=table, kind=kind, insider=insider)

    route = f"tournaments/<slug:tournament_id>/{table}.{kind}"
    return path(route, ExportView.as_view(), name=f"tournament-{table}-{kind}")


urlpatterns = [
    _route(table, kind) for table in ("standings", "results") for kind in ("csv", "xlsx")
]
