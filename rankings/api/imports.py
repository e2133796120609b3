"""Importing past results, and taking an import back."""

from collections.abc import Collection, Container

from django.db.models import QuerySet
from rest_framework import serializers as s

from clubs.api.base import ClubView, ClubViewSet
from clubs.api.files import (
    REFUSED,
    UPLOAD,
    ImportedSerializer,
    ImportQuerySerializer,
    RowsField,
    choices_in,
    table_of,
)
from clubs.models import Role
from clubs.services.imports import remember_columns
from clubs.spreadsheets import Results
from core.api.operations import operation
from core.api.shapes import Json, Shape
from core.spreadsheets.limits import EXCEL_ROWS
from rankings.models import Upload
from rankings.services.import_plans import game_to_read, plan_reading, read_history
from rankings.services.imports import import_reading
from rankings.services.undoing import undo_import
from rankings.services.uploads import upload_of, uploads_of
from scoring.rules import GAMES


class _RowsOrAllField(RowsField):
    def rows_in(self, text: str) -> Collection[int]:
        every = {"true": range(EXCEL_ROWS + 1), "false": ()}.get(text.lower())
        return super().rows_in(text) if every is None else every


class ResultsQuerySerializer(ImportQuerySerializer):
    game = s.ChoiceField(list(GAMES))
    date_order = s.ChoiceField(["dmy", "mdy"], default=None, help_text="If no date settles it.")
    date = s.DateField(default=None, help_text="For the rows that have none.")
    game_called = s.CharField(
        default=None, max_length=60, help_text="What the file's column of games has for this one."
    )
    replace = _RowsOrAllField(
        max_length=2000,
        default=None,
        help_text="Which `corrections` replace the stored score: true, or rows such as 14,20.",
    )


class CorrectionSerializer(Shape):
    row = s.IntegerField(source="row.row")
    match = s.CharField(source="match_id")


class ImportedResultsSerializer(ImportedSerializer):
    already_here = s.IntegerField(help_text="Rows recorded before, even if since deleted.")
    new_players = s.ListField(child=s.CharField())
    corrections = CorrectionSerializer(
        many=True, help_text="Rows with a stored match's date and players, but another score."
    )
    replaced = s.IntegerField(help_text="How many of those replaced the stored score.")
    # A keyword cannot be assigned to.
    vars()["import"] = s.CharField(allow_null=True, help_text="Its id. Null in a dry run.")


class ResultsImportSerializer(Shape):
    id = s.CharField(source="public_id")
    game = s.ChoiceField(list(GAMES))
    created_at = s.DateTimeField()
    stage = s.ChoiceField(Upload.Stage.values)
    added = s.IntegerField()
    replaced = s.IntegerField()
    can_be_undone = s.BooleanField()

    def read_replaced(self, upload: Upload) -> int:
        return len(upload.replaced)


class ResultsImportView(ClubView):
    @operation(
        body=UPLOAD, query=ResultsQuerySerializer, answer=ImportedResultsSerializer, also=REFUSED
    )
    def post(self) -> Json:
        """Add past results from a spreadsheet: all of them or none, and none twice."""
        club, query = self.club_for(Role.ORGANISER), self.query()
        game, by = query["game"], self.actor
        rows: Container[int] = query["replace"] or ()
        table = table_of(self.request, club, Results(game_to_read(game)), query)
        reading = read_history(club, game, table, choices_in(query))
        service = plan_reading if query["dry_run"] else import_reading
        plan = service(club=club, game=game, reading=reading, by=by, replace_rows=rows)
        if not query["dry_run"]:
            remember_columns(club, table)
        return {
            "added": plan.added,
            "already_here": plan.already_here,
            "new_players": plan.new_players,
            "skipped": reading.skipped,
            "warnings": plan.warnings,
            "columns": table.columns,
            "corrections": plan.corrections,
            "replaced": len(plan.replaced),
            "import": plan.upload_id,
        }


class ImportsViewSet(ClubViewSet):
    serializer_class = ResultsImportSerializer
    lookup_url_kwarg = "upload_id"
    lookup_value_converter = "slug"

    @operation(many=True)
    def list(self) -> QuerySet[Upload]:
        """The club's imports of results, newest first."""
        return uploads_of(self.club_for(Role.ORGANISER))

    @operation(status=204)
    def destroy(self) -> None:
        """Undo an import: its matches go, with the players that only it made."""
        upload = upload_of(self.club_for(Role.ORGANISER), self.kwargs["upload_id"])
        undo_import(upload=upload, by=self.actor)
