"""An organiser's rulings, and taking one back."""

from rest_framework import serializers as s

from clubs.spreadsheets import MAX_ENTRIES
from core.api.shapes import Shape
from tournaments.api.serializers.fields import id_list, switch
from tournaments.models import (
    RulingKind,
)
from tournaments.selectors.rulings import Ruled


class ReasonSerializer(Shape):
    reason = s.CharField(help_text="It is public.")


class TieOrderSerializer(ReasonSerializer):
    entries = s.ListField(child=s.IntegerField(), max_length=MAX_ENTRIES, help_text="Best first.")
    in_bracket = s.BooleanField(
        required=False,
        allow_null=True,
        help_text="Which tie, if they are level in both the league and the bracket.",
    )


class ReturnSerializer(Shape):
    void_later = switch("Agree to void the bracket's matches that this undoes.")


class TieSerializer(Shape):
    entries = id_list()
    in_bracket = s.BooleanField(help_text="They went out of the bracket together.")


class RulingSerializer(Shape):
    id = s.IntegerField()
    kind = s.ChoiceField(RulingKind.values)
    entries = s.ListField(child=s.IntegerField(), help_text="Of a tie, best first.")
    reason = s.CharField()
    at = s.DateTimeField()
    in_force = s.BooleanField(help_text="False while the entries of a tie are not level.")

    def read_entries(self, ruling: Ruled) -> list[int]:
        return [entry.id for entry in ruling.entries]
