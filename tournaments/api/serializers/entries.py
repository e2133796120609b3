"""An entry, and what is asked of one or of the whole field."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers as s
from rest_framework.fields import empty

from clubs.api.files import ImportedSerializer
from core.api.shapes import Json, Shape
from tournaments.access import holds_card
from tournaments.api.serializers.fields import optional_number, switch
from tournaments.models import (
    Entry,
    EntryStatus,
    Penalty,
    StandIn,
)
from tournaments.selectors.fees import Takings
from tournaments.selectors.standings import plain_number
from tournaments.services import Seeding


class RegistrationSerializer(Shape):
    name = s.CharField(required=False, allow_blank=True)
    players = s.ListField(child=s.CharField(allow_blank=True), max_length=10)
    contact = s.CharField(required=False, allow_blank=True, help_text="Never public.")


class NewEntrySerializer(RegistrationSerializer):
    seed = optional_number()
    fixed_table = optional_number()
    group = optional_number("From 1. Without it, the groups are drawn by seed.")
    paid = switch()
    single = switch("One player, to be drawn a partner.")


class EntryEditSerializer(Shape):
    name = s.CharField(required=False, allow_blank=True)
    players = s.ListField(child=s.CharField(allow_blank=True), max_length=10, required=False)
    seed = optional_number()
    fixed_table = optional_number("Null frees the entry to move.")
    group = optional_number("From 1, until round 1. Null leaves it to the draw.")
    contact = s.CharField(required=False, allow_blank=True)
    paid = switch()


class SeedingSerializer(Shape):
    method = s.ChoiceField(Seeding.values, required=False)
    order = s.ListField(child=s.IntegerField(), required=False, help_text="Entries, best first.")


class TeamDrawSerializer(Shape):
    balanced = switch("Strongest with weakest, rather than at random.")
    singles = s.ListField(child=s.IntegerField(), required=False, help_text="By default, all.")


class SubstitutionSerializer(Shape):
    leaving = s.CharField()
    joining = s.CharField()
    round = optional_number("Makes them a stand-in, for that round alone.")


class NewSkipSerializer(Shape):
    round = optional_number("By default, the next.")
    kind = s.ChoiceField(["absent", "half_bye"], default="absent")


class NewPenaltySerializer(Shape):
    points = s.FloatField(help_text="The match points to take off.")
    reason = s.CharField()


class PenaltySerializer(NewPenaltySerializer):
    id = s.IntegerField()
    reason = s.CharField(allow_null=True, help_text="For members, and for the entry itself.")

    def read_points(self, penalty: Penalty) -> object:
        return plain_number(penalty.points)

    def read_reason(self, penalty: Penalty) -> str | None:
        return penalty.reason if self.insider else None


class StandInSerializer(Shape):
    round = s.IntegerField(source="number")
    leaving = s.CharField()
    joining = s.CharField()

    def read_leaving(self, stand_in: StandIn) -> str:
        return stand_in.replaced.name_for(insider=self.insider)

    def read_joining(self, stand_in: StandIn) -> str:
        return stand_in.player.name_for(insider=self.insider)


class EntrySerializer(Shape):
    id = s.IntegerField()
    name = s.CharField()
    players = s.ListField(child=s.CharField())
    seed = s.IntegerField(allow_null=True)
    status = s.ChoiceField(EntryStatus.values)
    checked_in = s.BooleanField()
    fixed_table = s.IntegerField(allow_null=True)
    group = s.IntegerField(allow_null=True, help_text="The one chosen for it, if any.")
    stand_ins = StandInSerializer(many=True)
    called = s.BooleanField(help_text="It has called the organiser.")
    skips = NewSkipSerializer(many=True)
    penalties = PenaltySerializer(many=True)
    key = s.CharField(required=False, help_text="Only for its holder or an organiser.")
    card_url = s.CharField(required=False)
    contact = s.CharField(required=False, allow_blank=True, help_text="Only beside the key.")
    paid = s.BooleanField(required=False, help_text="Only beside the key.")

    def to_representation(self, entry: Entry) -> Json:
        if "actor" in self.context and holds_card(self.context["actor"], entry):
            return self.of(entry, insider=True, with_key=True, origin=self.origin)
        return super().to_representation(entry)

    def read_name(self, entry: Entry) -> str:
        return entry.name_for(insider=self.insider)

    def read_players(self, entry: Entry) -> list[str]:
        return [player.name_for(insider=self.insider) for player in entry.players]

    def read_called(self, entry: Entry) -> bool:
        return entry.called_at is not None

    def read_skips(self, entry: Entry) -> list[Json]:
        return [{"round": skip.number, "kind": skip.kind} for skip in entry.skips.all()]

    def read_stand_ins(self, entry: Entry) -> Iterable[StandIn]:
        return entry.stand_ins.all()

    def read_penalties(self, entry: Entry) -> Iterable[Penalty]:
        return entry.penalties.all()

    def read_key(self, entry: Entry) -> object:
        return entry.key if self.context.get("with_key") else empty

    def read_contact(self, entry: Entry) -> object:
        return entry.contact if self.context.get("with_key") else empty

    def read_paid(self, entry: Entry) -> object:
        return entry.paid if self.context.get("with_key") else empty

    def read_card_url(self, entry: Entry) -> object:
        return self.origin + entry.card_url if self.context.get("with_key") else empty


class EntryRowSerializer(Shape):
    row = s.IntegerField()
    team = s.CharField()
    players = s.ListField(child=s.CharField())


class EntriesImportedSerializer(ImportedSerializer):
    new = EntryRowSerializer(many=True)
    already = EntryRowSerializer(many=True, help_text="Rows that were entered before.")

    def read_added(self, report: Any) -> int:
        return len(report.new)


class TakingsSerializer(Shape):
    paid = s.IntegerField(help_text="Entries that have paid in full.")
    unpaid = s.IntegerField(help_text="Those that have a place, or await a partner, and have not.")
    collected = s.FloatField()
    owed = s.FloatField()

    def read_collected(self, takings: Takings) -> object:
        return plain_number(takings.collected)

    def read_owed(self, takings: Takings) -> object:
        return plain_number(takings.owed)
