"""A match as JSON, for the API and the event streams."""

from functools import partial
from operator import attrgetter
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s
from rest_framework.fields import empty

from clubs.models import Visibility
from core.api.shapes import Json, Shape
from core.live.bus import Event
from scoring.models import NEITHER, Match, Status
from scoring.rules import GAMES, SIDES, Line, Replay
from scoring.rules.hands import TRUMPS
from scoring.selectors.sheets import Sheet

_ONLY_WHERE_SET = (
    "doubled",
    "bids",
    "made",
    "thrown_in",
    "adjust",
    "note",
    "seat_points",
    "seat_totals",
)


class ScoreSerializer(Shape):
    a = s.IntegerField()
    b = s.IntegerField()


class GameField(s.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(list(GAMES), **options)


_INTEGER = {"type": "integer"}


@extend_schema_field(
    {
        "oneOf": [
            {"type": "object", "properties": dict.fromkeys(SIDES, _INTEGER)},
            {"type": "array", "items": _INTEGER},
        ]
    }
)
class AdjustmentField(s.JSONField):
    """A number for each side, or a list by seat."""

    def to_internal_value(self, data: Any) -> Any:
        shape = ScoreSerializer() if isinstance(data, dict) else s.ListField(child=s.IntegerField())
        return shape.run_validation(data)


def _by_seat(child: s.Field[Any, Any, Any, Any], help_text: str) -> s.ListField:
    return s.ListField(child=child, required=False, allow_null=True, help_text=help_text)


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
    doubled = s.BooleanField(required=False)
    bids = _by_seat(s.IntegerField(), "By seat, where each player bids alone.")
    made = _by_seat(s.BooleanField(), "By seat. Left out where the bids are thrown in.")
    thrown_in = s.BooleanField(required=False)
    adjust = AdjustmentField(required=False, allow_null=True, help_text="Makes it an adjustment.")
    note = s.CharField(required=False, allow_blank=True, allow_null=True)


class HandSerializer(HandFactsSerializer):
    number = s.IntegerField()
    outcome = s.CharField()
    counted = s.BooleanField()
    points = ScoreSerializer()
    totals = ScoreSerializer()
    seat_points = s.ListField(child=s.IntegerField(), required=False)
    seat_totals = s.ListField(child=s.IntegerField(), required=False)

    def to_representation(self, line: Line) -> Json:
        """The hand's facts, and over them what the replay made of it."""
        hand, points, totals = line.hand, line.points, line.totals
        shown = dict(zip(_OF_A_HAND, _read_hand(line), strict=True))
        shown["auction"] = [CallSerializer.of(call) for call in hand.auction]
        shown["points"], shown["totals"] = points._asdict(), totals._asdict()
        if hand.adjust:
            shown["adjust"] = hand.as_dict()["adjust"]
            shown["note"] = self.context.get("shown_text", str)(hand.note)
        for name in _ONLY_WHERE_SET:
            if not shown[name]:
                del shown[name]
        return shown


# Read at one go, since every hand's answer lists all the hands before it.
_OF_A_HAND = tuple(HandSerializer._declared_fields)
_read_hand = attrgetter(*(n if n in Line.__slots__ else f"hand.{n}" for n in _OF_A_HAND))


class RunSerializer(Shape):
    side = s.ChoiceField(SIDES)
    tricks = s.IntegerField()


class OutcomeSerializer(Shape):
    status = s.ChoiceField(Status.values)
    winner = s.ChoiceField(SIDES, allow_null=True)
    totals = ScoreSerializer()
    seat_totals = s.ListField(
        child=s.IntegerField(), allow_null=True, help_text="Where each player scores alone."
    )

    def read_seat_totals(self, outcome: Match | Replay) -> list[int] | None:
        return list(outcome.seat_totals) or None


class ReplaySerializer(OutcomeSerializer):
    next_dealer = s.IntegerField(allow_null=True)
    to_beat = RunSerializer(allow_null=True)
    hands = HandSerializer(source="lines", many=True)


class MatchSummarySerializer(OutcomeSerializer):
    id = s.CharField(source="public_id")
    url = s.CharField()
    club = s.CharField(allow_null=True)
    game = GameField()
    rules = s.DictField()
    players = s.ListField(child=s.CharField(allow_null=True))
    sides = SideNamesSerializer()
    dealer = s.IntegerField(source="first_dealer")
    played_at = s.DateTimeField()
    friendly = s.BooleanField()
    tournament = s.CharField(source="event", allow_null=True)
    confirmed = s.BooleanField(allow_null=True)
    revision = s.IntegerField()
    walkover = s.ChoiceField([*SIDES, NEITHER], allow_null=True)
    deleted = s.BooleanField()

    def read_url(self, match: Match) -> str:
        return self.origin + match.get_absolute_url()

    def read_club(self, match: Match) -> str | None:
        club = match.club
        return club.slug if self.insider or club.visibility == Visibility.PUBLIC else None

    def read_players(self, match: Match) -> object:
        return match.player_names(insider=self.insider)

    def read_sides(self, match: Match) -> Json:
        return {side: match.own_name(side, insider=self.insider) for side in SIDES}

    def read_played_at(self, match: Match) -> str:
        return match.played_at.isoformat()

    def read_deleted(self, match: Match) -> bool:
        return match.deleted_at is not None


class StoredMatchSerializer(MatchSummarySerializer):
    rematch = s.CharField(source="rematch.public_id", allow_null=True)
    in_play = s.DictField(
        allow_null=True, help_text="The bid of the hand being played: a hand less its result."
    )
    held_hands = s.ListField(
        child=s.DictField(), help_text="Late hands that wait for an organiser's decision."
    )
    key = s.CharField(required=False, help_text="Only for its holder or a member of the club.")
    score_url = s.CharField(required=False)
    host_key = s.CharField(required=False, help_text="Only from the call that made the club.")

    def read_key(self, match: Match) -> object:
        return match.key if self.context.get("with_key") else empty

    def read_score_url(self, match: Match) -> object:
        return self.origin + match.key_url if self.context.get("with_key") else empty

    def read_host_key(self, match: Match) -> object:
        return match.club.host_key if self.context.get("with_host_key") else empty


class MatchSerializer(StoredMatchSerializer, ReplaySerializer):
    def to_representation(self, sheet: Sheet) -> Json:
        """A reader takes no lock, so the outcome is what these hands make, not what was stored."""
        stored = StoredMatchSerializer.of(sheet.match, **self.context)
        shown_text = partial(sheet.match.shown_text, insider=self.insider)
        return stored | ReplaySerializer.of(sheet.replay, shown_text=shown_text)


def describe_summary(match: Match, *, insider: bool = False, origin: str = "") -> Json:
    return MatchSummarySerializer.of(match, insider=insider, origin=origin)


def describe_match(sheet: Sheet, *, insider: bool = False, origin: str = "") -> Json:
    return MatchSerializer.of(sheet, insider=insider, origin=origin)


def describe_line(line: Line) -> Json:
    return HandSerializer.of(line)


def event_of(sheet: Sheet) -> Event:
    """What a match's stream says, which is the same for everyone who may open it."""
    match = sheet.match
    gone = {"id": match.public_id, "revision": match.revision, "deleted": True}
    return Event.of_json(match.revision, gone if match.deleted_at else MatchSerializer.of(sheet))
