"""The clock, announcements, and late hands."""

from datetime import datetime

from django.utils import timezone
from rest_framework import serializers as s

from core.api.shapes import Shape
from scoring.api.serializers import ConditionsSerializer
from tournaments.models import (
    Round,
)


class LengthSerializer(Shape):
    minutes = s.IntegerField(required=False)
    seconds = s.IntegerField(required=False)


class ClockSerializer(Shape):
    state = s.ChoiceField(["off", "running", "paused", "over"], source="clock_state")
    seconds_left = s.IntegerField(allow_null=True)
    ends_at = s.DateTimeField(source="clock_ends_at", allow_null=True)
    now = s.DateTimeField(help_text="The server's time.")

    def read_seconds_left(self, round_: Round) -> int | None:
        left = round_.time_left
        return None if left is None else round(left.total_seconds())

    def read_now(self, round_: Round) -> datetime:
        return timezone.now()


class NewAnnouncementSerializer(Shape):
    text = s.CharField()


class AnnouncementSerializer(Shape):
    id = s.IntegerField()
    text = s.CharField()
    at = s.DateTimeField()


class LateHandsSerializer(ConditionsSerializer):
    decision = s.ChoiceField(["count", "keep"], help_text="Count the hands, or keep the result.")
