"""The shapes of requests. What makes a setting or an entry legal is for the services."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from clubs.spreadsheets import MAX_ENTRIES
from core.api.shapes import Shape
from scoring.api.serializers import ConditionsSerializer
from scoring.representation import ScoreSerializer
from scoring.rules import GAMES, SIDES
from tournaments.models import (
    BYE_LABELS,
    FORMAT_LABELS,
    RANK_BY_LABELS,
    TIEBREAK_LABELS,
    Confirmation,
    Schedule,
)
from tournaments.pairing.settings import BEST_OF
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


class StageSerializer(Shape):
    best_of = _number("Left out, it is that of the stage before.")
    rules = s.DictField(required=False, allow_null=True, help_text="The house rules that differ.")


class StagesSerializer(Shape):
    playoff = StageSerializer(required=False, allow_null=True)
    final = StageSerializer(required=False, allow_null=True)

    def to_representation(self, stages: dict[str, Any]) -> dict[str, Any]:
        return stages


class NewTournamentSerializer(Shape):
    name = s.CharField()
    game = s.ChoiceField(list(GAMES))
    format = s.ChoiceField(list(FORMAT_LABELS))
    starts_at = s.DateTimeField(
        required=False, allow_null=True, help_text="Without an offset, in the club's time zone."
    )
    venue = s.CharField(required=False, allow_blank=True, allow_null=True)
    about = s.CharField(
        required=False, allow_blank=True, allow_null=True, help_text="Prizes, how to get there."
    )
    fee = s.DecimalField(
        12, 3, coerce_to_string=False, required=False, allow_null=True, help_text="For each entry."
    )
    currency = s.CharField(required=False, allow_blank=True, allow_null=True)
    preset = s.CharField(required=False, help_text="House rules to start from, by name.")
    rules = s.DictField(required=False, allow_null=True, help_text="House rules, from now on.")
    rounds = _number("Rounds before any playoff. Null suits them to the field.")
    legs = _number()
    groups = _number()
    playoff = _number("How many go on to a knockout; 0 for none.")
    third_place = _switch()
    best_of = _number("1, 3, 5 or 7 matches a table.")
    stages = StagesSerializer(required=False, allow_null=True, help_text="Replaced as a whole.")
    schedule = s.ChoiceField(Schedule.values, required=False)
    every_days = _number("With fixtures, the days from one round to the next.")
    points = MatchPointsSerializer(required=False, allow_null=True)
    rank_by = s.ChoiceField(list(RANK_BY_LABELS), required=False)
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
    revision = _number("The change is 409 if the tournament has moved on from this.")
    name = s.CharField(required=False)
    game = s.ChoiceField(list(GAMES), required=False)
    format = s.ChoiceField(list(FORMAT_LABELS), required=False)


class CopySerializer(Shape):
    name = s.CharField()
    promote = s.IntegerField(default=0, help_text="How many go up, and down, between divisions.")
    starts_at = s.DateTimeField(required=False, allow_null=True)


class SuggestionQuerySerializer(Shape):
    size = s.IntegerField(min_value=2, max_value=MAX_ENTRIES)
    hours = s.DecimalField(max_digits=5, decimal_places=2, min_value=0, coerce_to_string=False)
    round_minutes = s.IntegerField(min_value=5, max_value=600, default=45)
    individuals = s.BooleanField(default=False)
    tables = s.IntegerField(min_value=1, required=False, help_text="By default, enough.")
    best_of = s.ChoiceField(BEST_OF, default=1, help_text="Each match takes `round_minutes`.")
    playoff_best_of = s.ChoiceField(BEST_OF, required=False)
    final_best_of = s.ChoiceField(BEST_OF, required=False)


class RegistrationSerializer(Shape):
    name = s.CharField(required=False, allow_blank=True)
    players = s.ListField(child=s.CharField(allow_blank=True), max_length=10)
    contact = s.CharField(required=False, allow_blank=True, help_text="Never public.")


class NewEntrySerializer(RegistrationSerializer):
    seed = _number()
    fixed_table = _number()
    group = _number("From 1. Without it, the groups are drawn by seed.")
    paid = _switch()
    single = _switch("One player, to be drawn a partner.")


class EntryEditSerializer(Shape):
    name = s.CharField(required=False, allow_blank=True)
    players = s.ListField(child=s.CharField(allow_blank=True), max_length=10, required=False)
    seed = _number()
    fixed_table = _number("Null frees the entry to move.")
    group = _number("From 1, until round 1. Null leaves it to the draw.")
    contact = s.CharField(required=False, allow_blank=True)
    paid = _switch()


class SeedingSerializer(Shape):
    method = s.ChoiceField(Seeding.values, required=False)
    order = s.ListField(child=s.IntegerField(), required=False, help_text="Entries, best first.")


class TeamDrawSerializer(Shape):
    balanced = _switch("Strongest with weakest, rather than at random.")
    singles = s.ListField(child=s.IntegerField(), required=False, help_text="By default, all.")


class SubstitutionSerializer(Shape):
    leaving = s.CharField()
    joining = s.CharField()
    round = _number("Makes them a stand-in, for that round alone.")


class ReturnSerializer(Shape):
    void_later = _switch("Agree to void the bracket's matches that this undoes.")


class NewSkipSerializer(Shape):
    round = _number("By default, the next.")
    kind = s.ChoiceField(["absent", "half_bye"], default="absent")


class NewPenaltySerializer(Shape):
    points = s.FloatField(help_text="The match points to take off.")
    reason = s.CharField()


class ReasonSerializer(Shape):
    reason = s.CharField(help_text="It is public.")


class TieOrderSerializer(ReasonSerializer):
    entries = s.ListField(child=s.IntegerField(), max_length=MAX_ENTRIES, help_text="Best first.")
    in_bracket = s.BooleanField(
        required=False,
        allow_null=True,
        help_text="Which tie, if they are level in both the league and the bracket.",
    )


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


class AppointmentSerializer(Shape):
    starts_at = s.DateTimeField(
        required=False, allow_null=True, help_text="Without an offset, in the club's time zone."
    )
    venue = s.CharField(required=False, allow_blank=True, allow_null=True)


class SlipLineSerializer(Shape):
    totals = ScoreSerializer()
    winner = s.ChoiceField(SIDES, required=False, allow_null=True)
    revision = _number("The match's, to change a result that it has.")


class SlipSerializer(Shape):
    results = s.ListField(child=SlipLineSerializer(), max_length=20, help_text="From the first.")
    void_later = _switch("Agree to void the bracket's matches that this undoes.")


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
