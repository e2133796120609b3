"""The tables computed from the results: standings, crosstable, tie-breaks and bracket."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext
from rest_framework import serializers as s

from core.api.shapes import Json, Shape
from scoring.representation import ScoreSerializer
from scoring.rules import Score
from tournaments.api.serializers.fields import id_list
from tournaments.api.serializers.rulings import RulingSerializer
from tournaments.pairing import Section, Slot, SlotState
from tournaments.selectors import (
    Standings,
)
from tournaments.selectors.standings import plain_number
from tournaments.tiebreaks import Explanation, Outcome, Row


class RankedSerializer(Shape):
    rank = s.IntegerField()
    group = s.IntegerField()
    entry = s.IntegerField()
    name = s.CharField()
    points = s.FloatField()


class StandingSerializer(RankedSerializer):
    entry = s.IntegerField(source="entry.id")
    name = s.CharField(source="entry.name")
    played = s.IntegerField()
    in_hand = s.IntegerField(help_text="In a league, how many fewer than the most in its group.")
    won = s.IntegerField()
    drawn = s.IntegerField()
    lost = s.IntegerField()
    byes = s.IntegerField()
    penalty = s.FloatField()
    ranking_points = s.FloatField(help_text="In a mixer, scaled up for those who played fewer.")
    tiebreaks = s.DictField(child=s.FloatField())
    decided_by = s.CharField(allow_null=True)
    withdrawn = s.BooleanField(source="entry.withdrawn")
    scored = s.FloatField(help_text="Its match totals added up, and scaled as `ranking_points` is.")
    by_ruling = s.BooleanField(help_text="An organiser settled its tie.")
    disqualified = s.BooleanField()
    voided = s.BooleanField(help_text="Its matches count for nobody.")


class ComputedSerializer(Shape):
    current = s.BooleanField(help_text="False until the worker has caught up with a change.")


class StandingsSerializer(ComputedSerializer):
    rows = StandingSerializer(many=True)
    rulings = RulingSerializer(many=True, help_text="Those in force.")


class CrosstableCellSerializer(Shape):
    round = s.IntegerField()
    outcome = s.ChoiceField([outcome.value for outcome in Outcome])
    points = s.FloatField()
    opponents = id_list()
    partners = id_list()
    scored = s.IntegerField()
    conceded = s.IntegerField()


class CrosstableRowSerializer(RankedSerializer):
    rounds = CrosstableCellSerializer(source="cells", many=True)

    def read_name(self, row: Row) -> str:
        return str(self.context["entries"][row.entry].name)

    def read_points(self, row: Row) -> object:
        return plain_number(row.points)


class CrosstableSerializer(ComputedSerializer):
    rows = CrosstableRowSerializer(source="league", many=True)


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

    def read_mini_tables(self, explained: Explanation) -> list[Json]:
        return [asdict(table) for table in explained.mini_tables]


class TiebreaksSerializer(ComputedSerializer):
    rows = TiebreakSerializer(many=True)

    def read_rows(self, standings: Standings) -> list[Json]:
        explained = self.context["row"].tiebreaks if self.context["row"] else {}
        return [
            {"tiebreak": name} | {part: getattr(each, part) for part in each.__slots__}
            for name, each in explained.items()
        ]


class FeederSerializer(Shape):
    seed = s.IntegerField(allow_null=True)
    slot = s.CharField()
    loser = s.BooleanField()


class SlotSerializer(Shape):
    slot = s.CharField(source="position.key")
    name = s.CharField()
    section = s.ChoiceField([section.value for section in Section], source="position.section")
    column = s.IntegerField(source="position.column")
    row = s.IntegerField(source="position.row")
    feeders = FeederSerializer(source="position.feeders", many=True)
    state = s.ChoiceField([state.value for state in SlotState])
    a = s.IntegerField(allow_null=True)
    b = s.IntegerField(allow_null=True)
    winner = s.IntegerField(allow_null=True)
    totals = ScoreSerializer(allow_null=True)

    def read_name(self, slot: Slot) -> str:
        return gettext(slot.position.name) % {"number": slot.position.column}

    def read_totals(self, slot: Slot) -> Score | None:
        return Score(*slot.result.totals) if slot.result else None


class BracketSerializer(ComputedSerializer):
    rows = SlotSerializer(many=True)
    seeded = id_list()
    level_at_cut = id_list()
    champion = s.IntegerField(source="bracket.champion", allow_null=True)

    def read_rows(self, standings: Standings) -> Sequence[Slot]:
        return standings.bracket.slots if standings.bracket else ()

    def read_seeded(self, standings: Standings) -> Sequence[int]:
        drawn = standings.bracket or standings.qualifiers
        return drawn.seeded if drawn else ()

    def read_level_at_cut(self, standings: Standings) -> Sequence[int]:
        return standings.qualifiers.level_at_cut if standings.qualifiers else ()
