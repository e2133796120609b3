"""The shapes of answers, for the schema. `tournaments.representation` fills them."""

from rest_framework import serializers as s

from clubs.api.base import Shape
from clubs.api.files import ImportedSerializer
from scoring.api.serializers import ScoreSerializer, SideNamesSerializer
from scoring.models import NEITHER
from scoring.rules import SIDES
from tournaments.api.requests import (
    ByeSerializer,
    NewPenaltySerializer,
    NewSkipSerializer,
    NewTournamentSerializer,
    SideField,
)
from tournaments.models import BYE_LABELS, FORMAT_LABELS, Deed, EntryStatus, Party, Stage
from tournaments.pairing import Section, SlotState
from tournaments.selectors import TableState
from tournaments.tiebreaks import Outcome


def _ids() -> s.ListField:
    return s.ListField(child=s.IntegerField())


class TournamentSerializer(NewTournamentSerializer):
    id = s.CharField()
    url = s.CharField(help_text="Its public page.")
    club = s.CharField(allow_null=True)
    time_zone = s.CharField()
    status = s.ChoiceField(Stage.values)
    current_round = s.IntegerField(help_text="The latest published round, or 0.")
    planned_rounds = s.IntegerField(required=False, help_text="Before any bracket. Not in lists.")
    places_left = s.IntegerField(required=False, allow_null=True, help_text="Not in lists.")


class SuggestionSerializer(Shape):
    format = s.ChoiceField(list(FORMAT_LABELS))
    rounds = s.IntegerField(allow_null=True)
    legs = s.IntegerField()
    playoff = s.IntegerField()
    total_rounds = s.IntegerField()


class PenaltySerializer(NewPenaltySerializer):
    id = s.IntegerField()
    reason = s.CharField(allow_null=True, help_text="For members, and for the entry itself.")


class EntrySerializer(Shape):
    id = s.IntegerField()
    name = s.CharField()
    players = s.ListField(child=s.CharField())
    seed = s.IntegerField(allow_null=True)
    status = s.ChoiceField(EntryStatus.values)
    checked_in = s.BooleanField()
    fixed_table = s.IntegerField(allow_null=True)
    called = s.BooleanField(help_text="It has called the organiser.")
    skips = NewSkipSerializer(many=True)
    penalties = PenaltySerializer(many=True)
    key = s.CharField(required=False, help_text="Only for its holder or an organiser.")
    card_url = s.CharField(required=False)


class EntryRowSerializer(Shape):
    row = s.IntegerField()
    team = s.CharField()
    players = s.ListField(child=s.CharField())


class EntriesImportedSerializer(ImportedSerializer):
    new = EntryRowSerializer(many=True)
    already = EntryRowSerializer(many=True, help_text="Rows that were entered before.")


class ClockSerializer(Shape):
    state = s.ChoiceField(["off", "running", "paused", "over"])
    seconds_left = s.IntegerField(allow_null=True)
    ends_at = s.DateTimeField(allow_null=True)
    now = s.DateTimeField(help_text="The server's time.")


class PairingSerializer(Shape):
    table = s.IntegerField()
    a = SideField()
    b = SideField()
    names = SideNamesSerializer()
    slot = s.CharField(allow_null=True, help_text="Its place in the bracket.")
    state = s.ChoiceField(TableState.values)
    called = s.BooleanField()
    rematch = s.BooleanField(required=False, help_text="In a Swiss, the sides have met before.")
    match = s.CharField(allow_null=True, help_text="Null in a draft.")
    revision = s.IntegerField(allow_null=True)
    totals = ScoreSerializer(allow_null=True)
    winner = s.ChoiceField(SIDES, allow_null=True)
    walkover = s.ChoiceField([*SIDES, NEITHER], allow_null=True)


class RoundSerializer(Shape):
    number = s.IntegerField()
    draft = s.BooleanField()
    clock = ClockSerializer()
    pairings = PairingSerializer(many=True)
    byes = ByeSerializer(many=True)


class RankedSerializer(Shape):
    rank = s.IntegerField()
    group = s.IntegerField()
    entry = s.IntegerField()
    name = s.CharField()
    points = s.FloatField()


class StandingSerializer(RankedSerializer):
    played = s.IntegerField()
    won = s.IntegerField()
    drawn = s.IntegerField()
    lost = s.IntegerField()
    byes = s.IntegerField()
    penalty = s.FloatField()
    ranking_points = s.FloatField(help_text="In a mixer, scaled up for those who played fewer.")
    tiebreaks = s.DictField(child=s.FloatField())
    decided_by = s.CharField(allow_null=True)
    withdrawn = s.BooleanField()


class ComputedSerializer(Shape):
    current = s.BooleanField(help_text="False until the worker has caught up with a change.")


class StandingsSerializer(ComputedSerializer):
    rows = StandingSerializer(many=True)


class CrosstableCellSerializer(Shape):
    round = s.IntegerField()
    outcome = s.ChoiceField([outcome.value for outcome in Outcome])
    points = s.FloatField()
    opponents = _ids()
    partners = _ids()
    scored = s.IntegerField()
    conceded = s.IntegerField()


class CrosstableRowSerializer(RankedSerializer):
    rounds = CrosstableCellSerializer(many=True)


class CrosstableSerializer(ComputedSerializer):
    rows = CrosstableRowSerializer(many=True)


class TiebreakPartSerializer(Shape):
    cell = CrosstableCellSerializer()
    value = s.FloatField()
    opponent_value = s.FloatField(allow_null=True)
    basis = s.CharField(allow_null=True)
    cut = s.BooleanField()


class TiebreakSerializer(Shape):
    tiebreak = s.CharField()
    value = s.FloatField(help_text="The parts that are not cut, added up, times `scale`.")
    parts = TiebreakPartSerializer(many=True)
    scale = s.FloatField()
    mini_tables = s.ListField(child=s.DictField(), help_text="For head-to-head.")


class TiebreaksSerializer(ComputedSerializer):
    rows = TiebreakSerializer(many=True)


class FeederSerializer(Shape):
    seed = s.IntegerField(allow_null=True)
    slot = s.CharField()
    loser = s.BooleanField()


class SlotSerializer(Shape):
    slot = s.CharField()
    name = s.CharField()
    section = s.ChoiceField([section.value for section in Section])
    column = s.IntegerField()
    row = s.IntegerField()
    feeders = FeederSerializer(many=True)
    state = s.ChoiceField([state.value for state in SlotState])
    a = s.IntegerField(allow_null=True)
    b = s.IntegerField(allow_null=True)
    winner = s.IntegerField(allow_null=True)
    totals = ScoreSerializer(allow_null=True)


class BracketSerializer(ComputedSerializer):
    rows = SlotSerializer(many=True)
    seeded = _ids()
    level_at_cut = _ids()
    champion = s.IntegerField(allow_null=True)


class TeamCardSerializer(Shape):
    entry = EntrySerializer()
    round = s.IntegerField(allow_null=True)
    clock = ClockSerializer()
    pairing = PairingSerializer(allow_null=True)
    side = s.ChoiceField(SIDES, allow_null=True)
    bye = s.ChoiceField(list(BYE_LABELS), allow_null=True)
    may_change = s.BooleanField()
    should_confirm = s.BooleanField()
    standing = StandingSerializer(allow_null=True)


class AnnouncementSerializer(Shape):
    id = s.IntegerField()
    text = s.CharField()
    at = s.DateTimeField()


class HistoryLineSerializer(Shape):
    id = s.IntegerField()
    at = s.DateTimeField()
    action = s.ChoiceField(Deed.values)
    by = s.CharField()
    capacity = s.ChoiceField(Party.values)
    title = s.CharField()
    details = s.CharField()
    summary = s.CharField()
    facts = s.DictField()
