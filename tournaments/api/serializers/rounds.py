"""A round and its tables, and how they are paired, moved and given results."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from clubs.spreadsheets import MAX_ENTRIES
from core.api.shapes import Json, Shape
from scoring.models import NEITHER
from scoring.representation import ScoreSerializer, SideNamesSerializer
from scoring.rules import SIDES
from tournaments.api.serializers.fields import optional_number, switch
from tournaments.api.serializers.room import ClockSerializer
from tournaments.models import (
    BYE_LABELS,
)
from tournaments.selectors import (
    RoundView,
    Table,
    TableState,
)
from tournaments.selectors.summaries import RoundSummary, TableSummary, round_summary, table_summary

_ID = {"type": "integer"}


@extend_schema_field({"oneOf": [_ID, {"type": "array", "items": _ID}]})
class SideField(s.Field[tuple[int, ...], Any, Any, Any]):
    """An entry's id, or in a mixer a list of two."""

    def to_internal_value(self, data: Any) -> tuple[int, ...]:
        ids = data if isinstance(data, list) else [data]
        if not all(type(each) is int for each in ids):
            raise s.ValidationError(_("A side is an entry's id, or in a mixer a list of two."))
        return tuple(ids)


class HandPairingSerializer(Shape):
    a = SideField()
    b = SideField()


class ByeSerializer(Shape):
    entry = s.IntegerField()
    kind = s.ChoiceField(list(BYE_LABELS), default="bye")


class NewRoundSerializer(Shape):
    draft = switch("Hold the round back for review.")
    number = optional_number("The number it expects to be; 409 if it would not.")
    pairings = s.ListField(child=HandPairingSerializer(), required=False, max_length=MAX_ENTRIES)
    byes = s.ListField(child=ByeSerializer(), required=False, max_length=MAX_ENTRIES)


class AppointmentSerializer(Shape):
    starts_at = s.DateTimeField(
        required=False, allow_null=True, help_text="Without an offset, in the club's time zone."
    )
    venue = s.CharField(required=False, allow_blank=True, allow_null=True)


class WhoseSerializer(Shape):
    entry = optional_number("One of its entries, where matches take turns at the table.")


class SlipLineSerializer(Shape):
    totals = ScoreSerializer()
    winner = s.ChoiceField(SIDES, required=False, allow_null=True)
    revision = optional_number("The match's, to change a result that it has.")


class SlipSerializer(Shape):
    results = s.ListField(child=SlipLineSerializer(), max_length=20, help_text="From the first.")
    void_later = switch("Agree to void the bracket's matches that this undoes.")


class TakeBackSerializer(Shape):
    keep_draft = s.BooleanField(default=False, help_text="Keep a published round as a draft.")


class SwapSerializer(Shape):
    one = s.IntegerField()
    other = s.IntegerField()


class MoveSerializer(Shape):
    entry = s.IntegerField()
    table = s.IntegerField()


class PairingSerializer(Shape):
    table = s.IntegerField(help_text="While it is queued, this may yet change.")
    a = SideField()
    b = SideField()
    names = SideNamesSerializer()
    slot = s.CharField(allow_null=True, help_text="Its place in the bracket.")
    state = s.ChoiceField(TableState.values)
    called = s.BooleanField()
    rematch = s.BooleanField(required=False, help_text="In a Swiss, the sides have met before.")
    round = s.IntegerField()
    starts_at = s.DateTimeField(allow_null=True)
    venue = s.CharField(allow_blank=True)
    best_of = s.IntegerField()
    matches = s.ListField(child=s.CharField(), help_text="Its matches so far, in order.")
    wins = ScoreSerializer(help_text="Of the matches that count.")
    match = s.CharField(
        allow_null=True,
        help_text="The one being played, or the last that counts. Null in a draft.",
    )
    revision = s.IntegerField(allow_null=True)
    totals = ScoreSerializer(allow_null=True)
    winner = s.ChoiceField(SIDES, allow_null=True, help_text="In a series, of the whole of it.")
    walkover = s.ChoiceField([*SIDES, NEITHER], allow_null=True)

    def to_representation(self, table: Table | TableSummary) -> Json:
        summary = table_summary(table) if isinstance(table, Table) else table
        return super().to_representation(summary)

    def read_a(self, table: TableSummary) -> int | list[int]:
        return table.a[0] if len(table.a) == 1 else list(table.a)

    def read_b(self, table: TableSummary) -> int | list[int]:
        return table.b[0] if len(table.b) == 1 else list(table.b)


class RoundSerializer(Shape):
    number = s.IntegerField(source="round.number")
    draft = s.BooleanField(source="round.is_draft")
    starts_at = s.DateTimeField(source="round.starts_at", allow_null=True)
    venue = s.CharField(source="round.where", allow_blank=True)
    clock = ClockSerializer(source="round")
    pairings = PairingSerializer(source="tables", many=True)
    byes = ByeSerializer(many=True)

    def to_representation(self, view: RoundView | RoundSummary) -> Json:
        summary = round_summary(view) if isinstance(view, RoundView) else view
        shown = super().to_representation(summary)
        for table, pairing in zip(summary.tables, shown["pairings"], strict=True):
            pairing["rematch"] = table.order in summary.rematches
        return shown

    def read_byes(self, view: RoundSummary) -> list[Json]:
        return [{"entry": bye.entry.id, "kind": bye.kind} for bye in view.byes]
