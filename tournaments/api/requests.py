"""The shapes of requests. What makes a setting or an entry legal is for the services."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from clubs.spreadsheets import MAX_ENTRIES
from core.api.shapes import Shape
from scoring.api.serializers import ConditionsSerializer
from scoring.rules import GAMES
from tournaments.models import BYE_LABELS, FORMAT_LABELS, TIEBREAK_LABELS, Confirmation
from tournaments.services import Seeding

_ID = {"type": "integer"}


@extend_schema_field({"oneOf": [_ID, {"type": "array", "items": _ID}]})
class SideField(s.Field[tuple[int, ...], Any, Any, Any]):
    """An entry's id, or in a mixer a list of two."""

    def to_internal_value(self, data: Any) -> tuple[int, ...]:
        ids = data if isinstance(data, list) else [data]
        if not all(type(each) is int for each in ids):
            raise s.ValidationError(_("A side is an entry's id, or in a mixer a list of two."))
        return tuple(ids)


def _number(help_text: str | None = None) -> s.IntegerField:
    return s.IntegerField(required=False, allow_null=True, help_text=help_text)


def _switch(help_text: str | None = None) -> s.BooleanField:
    return s.BooleanField(required=False, help_text=help_text)


class MatchPointsSerializer(Shape):
    win = s.FloatField(required=False)
    draw = s.FloatField(required=False)
    loss = s.FloatField(required=False)


class NewTournamentSerializer(Shape):
    name = s.CharField()
    game = s.ChoiceField(list(GAMES))
    format = s.ChoiceField(list(FORMAT_LABELS))
    starts_at = s.DateTimeField(
        required=False, allow_null=True, help_text="Without an offset, in the club's time zone."
    )
    venue = s.CharField(required=False, allow_blank=True, allow_null=True)
    rules = s.DictField(required=False, allow_null=True, help_text="House rules, from now on.")
    rounds = _number("Rounds before any playoff. Null suits them to the field.")
    legs = _number()
    groups = _number()
    playoff = _number("How many go on to a knockout; 0 for none.")
    third_place = _switch()
    points = MatchPointsSerializer(required=False, allow_null=True)
    tiebreaks = s.ListField(
        child=s.ChoiceField(list(TIEBREAK_LABELS)), required=False, allow_null=True
    )
    confirmation = s.ChoiceField(Confirmation.values, required=False)
    tables = _number("How many the room has. Further matches queue.")
    round_minutes = _number("The clock starts at this when a round is published.")
    auto_advance = _switch("Publish the next round when the last result is confirmed.")
    registration = _switch("Teams can register themselves until round 1.")
    capacity = _number()
    waiting_list = _switch()
    approval = _switch()
    check_in = _switch("Only entries that have checked in are paired.")


class TournamentEditSerializer(NewTournamentSerializer):
    name = s.CharField(required=False)
    game = s.ChoiceField(list(GAMES), required=False)
    format = s.ChoiceField(list(FORMAT_LABELS), required=False)


class SuggestionQuerySerializer(Shape):
    size = s.IntegerField(min_value=2, max_value=MAX_ENTRIES)
    hours = s.DecimalField(max_digits=5, decimal_places=2, min_value=0, coerce_to_string=False)
    round_minutes = s.IntegerField(min_value=5, max_value=600, default=45)
    individuals = s.BooleanField(default=False)


class RegistrationSerializer(Shape):
    name = s.CharField(required=False, allow_blank=True)
    players = s.ListField(child=s.CharField(allow_blank=True), max_length=10)


class NewEntrySerializer(RegistrationSerializer):
    seed = _number()
    fixed_table = _number()
    single = _switch("One player, to be drawn a partner.")


class EntryEditSerializer(Shape):
    name = s.CharField(required=False, allow_blank=True)
    players = s.ListField(child=s.CharField(allow_blank=True), max_length=10, required=False)
    seed = _number()
    fixed_table = _number("Null frees the entry to move.")


class SeedingSerializer(Shape):
    method = s.ChoiceField(Seeding.values, required=False)
    order = s.ListField(child=s.IntegerField(), required=False, help_text="Entries, best first.")


class TeamDrawSerializer(Shape):
    balanced = _switch("Strongest with weakest, rather than at random.")
    singles = s.ListField(child=s.IntegerField(), required=False, help_text="By default, all.")


class SubstitutionSerializer(Shape):
    leaving = s.CharField()
    joining = s.CharField()


class ReturnSerializer(Shape):
    void_later = _switch("Agree to void the bracket's matches that this undoes.")


class NewSkipSerializer(Shape):
    round = _number("By default, the next.")
    kind = s.ChoiceField(["absent", "half_bye"], default="absent")


class NewPenaltySerializer(Shape):
    points = s.FloatField(help_text="The match points to take off.")
    reason = s.CharField()


class HandPairingSerializer(Shape):
    a = SideField()
    b = SideField()


class ByeSerializer(Shape):
    entry = s.IntegerField()
    kind = s.ChoiceField(list(BYE_LABELS), default="bye")


class NewRoundSerializer(Shape):
    draft = _switch("Hold the round back for review.")
    number = _number("The number it expects to be; 409 if it would not.")
    pairings = s.ListField(child=HandPairingSerializer(), required=False, max_length=MAX_ENTRIES)
    byes = s.ListField(child=ByeSerializer(), required=False, max_length=MAX_ENTRIES)


class TakeBackSerializer(Shape):
    keep_draft = s.BooleanField(default=False, help_text="Keep a published round as a draft.")


class SwapSerializer(Shape):
    one = s.IntegerField()
    other = s.IntegerField()


class MoveSerializer(Shape):
    entry = s.IntegerField()
    table = s.IntegerField()


class LengthSerializer(Shape):
    minutes = s.IntegerField(required=False)
    seconds = s.IntegerField(required=False)


class NewAnnouncementSerializer(Shape):
    text = s.CharField()


class LateHandsSerializer(ConditionsSerializer):
    decision = s.ChoiceField(["count", "keep"], help_text="Count the hands, or keep the result.")
