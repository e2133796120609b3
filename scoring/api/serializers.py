"""The shapes of requests and answers. What makes a hand or a rule legal is for the services."""

from rest_framework import serializers as s

from clubs.api.base import Shape
from scoring.models import NEITHER, Action, Capacity, Status
from scoring.rules import GAMES, SIDES
from scoring.rules.hands import TRUMPS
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


class ScoreSerializer(Shape):
    a = s.IntegerField()
    b = s.IntegerField()


class SideNamesSerializer(Shape):
    a = s.CharField(required=False, allow_blank=True)
    b = s.CharField(required=False, allow_blank=True)


class CallSerializer(Shape):
    seat = s.IntegerField()
    bid = s.IntegerField(required=False, allow_null=True, help_text="Null is a pass.")


class HandFactsSerializer(Shape):
    side = s.ChoiceField(SIDES, required=False, allow_null=True)
    bid = s.IntegerField(required=False, allow_null=True)
    tricks = s.IntegerField(required=False, allow_null=True, help_text="Taken by `side`.")
    trump = s.ChoiceField(list(TRUMPS), required=False, allow_null=True)
    bidder = s.IntegerField(required=False, allow_null=True)
    dealer = s.IntegerField(required=False, allow_null=True)
    auction = s.ListField(child=CallSerializer(), required=False, allow_null=True)
    redeal = s.BooleanField(required=False)
    all_passed = s.BooleanField(required=False)


class CorrectedHandSerializer(ConditionsSerializer, HandFactsSerializer):
    pass


class NewHandSerializer(CorrectedHandSerializer):
    number = s.IntegerField(
        required=False, allow_null=True, min_value=1, help_text="The number it expects to be."
    )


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
    game = s.ChoiceField(list(GAMES))
    club = s.SlugField(required=False, allow_null=True)


class ResultSerializer(ConditionsSerializer):
    totals = ScoreSerializer(required=False)
    winner = s.ChoiceField(SIDES, required=False, allow_null=True)
    walkover = s.ChoiceField([*SIDES, NEITHER], required=False)


class RematchSerializer(ConditionsSerializer):
    kind = s.ChoiceField(Rematch.values, default=Rematch.SAME.value)
    newcomers = s.ListField(child=s.CharField(allow_blank=True), required=False)


class HandSerializer(HandFactsSerializer):
    number = s.IntegerField()
    outcome = s.CharField()
    counted = s.BooleanField()
    points = ScoreSerializer()
    totals = ScoreSerializer()


class RunSerializer(Shape):
    side = s.ChoiceField(SIDES)
    tricks = s.IntegerField()


class MatchSummarySerializer(Shape):
    id = s.CharField()
    url = s.CharField()
    club = s.CharField(allow_null=True)
    game = s.ChoiceField(list(GAMES))
    rules = s.DictField()
    players = s.ListField(child=s.CharField(allow_null=True))
    sides = SideNamesSerializer()
    dealer = s.IntegerField()
    played_at = s.DateTimeField()
    friendly = s.BooleanField()
    tournament = s.CharField(allow_null=True)
    confirmed = s.BooleanField(allow_null=True)
    revision = s.IntegerField()
    status = s.ChoiceField(Status.values)
    winner = s.ChoiceField(SIDES, allow_null=True)
    walkover = s.ChoiceField([*SIDES, NEITHER], allow_null=True)
    totals = ScoreSerializer()
    deleted = s.BooleanField()


class MatchSerializer(MatchSummarySerializer):
    next_dealer = s.IntegerField(allow_null=True)
    to_beat = RunSerializer(allow_null=True)
    rematch = s.CharField(allow_null=True)
    hands = HandSerializer(many=True)
    key = s.CharField(required=False, help_text="Only for its holder or a member of the club.")
    score_url = s.CharField(required=False)
    host_key = s.CharField(required=False, help_text="Only from the call that made the club.")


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
