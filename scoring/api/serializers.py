"""The shapes of requests, and of answers but a match. What is legal is for the services."""

from rest_framework import serializers as s

from core.api.shapes import Shape
from scoring.models import NEITHER, Action, Capacity
from scoring.protocols import LONGEST_WAIT
from scoring.representation import (
    GameField,
    HandFactsSerializer,
    ScoreSerializer,
    SideNamesSerializer,
)
from scoring.rules import SIDES
from scoring.services import Rematch


class ConditionsSerializer(Shape):
    """What any write may carry, in its body or its query."""

    client_id = s.CharField(
        max_length=64,
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="A write whose id has been seen before changes nothing and answers 200.",
    )
    revision = s.IntegerField(
        required=False, allow_null=True, help_text="409 if the match has moved on from this."
    )
    void_later = s.BooleanField(
        required=False,
        allow_null=True,
        help_text="An organiser agrees to void the later matches that this change undoes.",
    )


class CorrectedHandSerializer(ConditionsSerializer, HandFactsSerializer):
    seen_at = s.IntegerField(
        required=False,
        allow_null=True,
        help_text="A revision. The hand meant is the one that had this number then.",
    )


class RemovalSerializer(ConditionsSerializer):
    move_dealers = s.BooleanField(
        default=False, help_text="Later hands that name a bidder go back into the rotation too."
    )


class NewHandSerializer(ConditionsSerializer, HandFactsSerializer):
    waited = s.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=LONGEST_WAIT,
        help_text="Whole seconds between the tap and this sending.",
    )
    number = s.IntegerField(
        required=False, allow_null=True, min_value=1, help_text="The number it expects to be."
    )


class TakenBackSerializer(ConditionsSerializer):
    number = s.IntegerField(
        required=False, allow_null=True, min_value=1, help_text="409 unless this hand is next."
    )


class InPlaySerializer(TakenBackSerializer, HandFactsSerializer):
    pass


class DetailsSerializer(Shape):
    players = s.ListField(
        child=s.CharField(allow_blank=True, allow_null=True),
        required=False,
        allow_null=True,
        help_text="Four names, by seat. Seats 0 and 2 are side a.",
    )
    sides = SideNamesSerializer(required=False)
    dealer = s.IntegerField(required=False, allow_null=True, help_text="The first dealer's seat.")
    rules = s.DictField(required=False, allow_null=True, help_text="The house rules to change.")
    preset = s.CharField(required=False, help_text="House rules to start from, by name.")
    played_at = s.DateTimeField(required=False)
    friendly = s.BooleanField(required=False)


class MatchEditSerializer(ConditionsSerializer, DetailsSerializer):
    pass


class NewMatchSerializer(DetailsSerializer):
    game = GameField()
    club = s.SlugField(required=False, allow_null=True)


class ResultSerializer(ConditionsSerializer):
    totals = ScoreSerializer(required=False)
    winner = s.ChoiceField(SIDES, required=False, allow_null=True)
    walkover = s.ChoiceField([*SIDES, NEITHER], required=False)


class RematchSerializer(ConditionsSerializer):
    kind = s.ChoiceField(Rematch.values, default=Rematch.SAME.value)
    newcomers = s.ListField(child=s.CharField(allow_blank=True), required=False)
    reseat = s.BooleanField(
        default=False, help_text="If the next match has begun with no score, give it these seats."
    )


class ChangeSerializer(Shape):
    revision = s.IntegerField()
    action = s.ChoiceField(Action.values)
    at = s.DateTimeField()
    by = s.CharField(allow_null=True, help_text="An account's name, for the club's members.")
    capacity = s.ChoiceField(Capacity.values)
    before = s.DictField(allow_null=True)
    after = s.DictField(allow_null=True)
    summary = s.CharField()


class GameSerializer(Shape):
    game = s.CharField()
    name = s.CharField()
    presets = s.DictField(child=s.DictField())
