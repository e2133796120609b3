"""What a team's card shows."""

from rest_framework import serializers as s

from core.api.shapes import Shape
from scoring.rules import SIDES
from tournaments.api.serializers.entries import EntrySerializer
from tournaments.api.serializers.room import ClockSerializer
from tournaments.api.serializers.rounds import PairingSerializer
from tournaments.api.serializers.standings import StandingSerializer
from tournaments.models import (
    BYE_LABELS,
    Round,
)
from tournaments.selectors import (
    Card,
)


class TeamCardSerializer(Shape):
    entry = EntrySerializer()
    round = s.IntegerField(source="round.number", allow_null=True)
    clock = ClockSerializer()
    pairing = PairingSerializer(source="table", allow_null=True)
    side = s.ChoiceField(SIDES, allow_null=True)
    bye = s.ChoiceField(list(BYE_LABELS), source="bye.kind", allow_null=True)
    may_change = s.BooleanField()
    should_confirm = s.BooleanField()
    fixtures = PairingSerializer(
        many=True, help_text="In a league, all of its own, the next first."
    )
    standing = StandingSerializer(allow_null=True)

    def read_clock(self, card: Card) -> Round:
        return card.round or Round()
