"""The shapes of answers, for the API and the event stream."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from rest_framework import serializers as s
from rest_framework.fields import empty

from clubs.api.files import ImportedSerializer
from clubs.models import Visibility
from core.api.shapes import Json, Shape
from scoring.models import NEITHER
from scoring.representation import ScoreSerializer, SideNamesSerializer
from scoring.rules import SIDES, Score
from tournaments.access import holds_card
from tournaments.api.requests import (
    ByeSerializer,
    NewPenaltySerializer,
    NewSkipSerializer,
    NewTournamentSerializer,
    SideField,
)
from tournaments.models import (
    BYE_LABELS,
    FORMAT_LABELS,
    Deed,
    Entry,
    EntryStatus,
    Party,
    Penalty,
    Round,
    RulingKind,
    Stage,
    StandIn,
    Tournament,
)
from tournaments.pairing import Section, Slot, SlotState
from tournaments.selectors import (
    Card,
    RoundView,
    Standings,
    Table,
    TableState,
    places_left,
    planned_rounds_of,
)
from tournaments.selectors.fees import Takings
from tournaments.selectors.rulings import Ruled
from tournaments.selectors.standings import plain_number
from tournaments.selectors.summaries import RoundSummary, TableSummary, round_summary, table_summary
from tournaments.selectors.texts import text_for
from tournaments.tiebreaks import Explanation, Outcome, Row


def _ids() -> s.ListField:
    return s.ListField(child=s.IntegerField())


class TournamentSerializer(NewTournamentSerializer):
    id = s.CharField(source="public_id")
    url = s.CharField(help_text="Its public page.")
    club = s.CharField(allow_null=True)
    time_zone = s.CharField(source="club.time_zone")
    status = s.ChoiceField(Stage.values)
    revision = s.IntegerField(help_text="It grows with every change but a hand.")
    current_round = s.IntegerField(
        help_text="The latest published round, or 0. In a league, that of the next fixture."
    )
    published_rounds = s.IntegerField()
    planned_rounds = s.IntegerField(required=False, help_text="Before any bracket. Not in lists.")
    places_left = s.IntegerField(required=False, allow_null=True, help_text="Not in lists.")

    def read_url(self, tournament: Tournament) -> str:
        return self.origin + tournament.get_absolute_url()

    def read_club(self, tournament: Tournament) -> str | None:
        club = tournament.club
        return club.slug if self.insider or club.visibility == Visibility.PUBLIC else None

    def read_venue(self, tournament: Tournament) -> str:
        return tournament.venue if self.insider else tournament.where

    def read_about(self, tournament: Tournament) -> str:
        return text_for(tournament, insider=self.insider)(tournament.about)

    def read_fee(self, tournament: Tournament) -> object:
        return plain_number(tournament.fee)

    def read_rounds(self, tournament: Tournament) -> int | None:
        return tournament.settings.rounds

    def read_points(self, tournament: Tournament) -> Json:
        return {name: plain_number(n) for name, n in asdict(tournament.settings.points).items()}

    def read_tiebreaks(self, tournament: Tournament) -> list[str]:
        return list(tournament.settings.tiebreak_order)

    def read_planned_rounds(self, tournament: Tournament) -> object:
        return planned_rounds_of(tournament) if self.context.get("in_full") else empty

    def read_places_left(self, tournament: Tournament) -> object:
        return places_left(tournament) if self.context.get("in_full") else empty


class SuggestionSerializer(Shape):
    format = s.ChoiceField(list(FORMAT_LABELS))
    rounds = s.IntegerField(allow_null=True)
    legs = s.IntegerField()
    playoff = s.IntegerField()
    total_rounds = s.IntegerField()
    minutes_over = s.IntegerField(required=False, help_text="Only if no format fits the hours.")


class TakingsSerializer(Shape):
    paid = s.IntegerField(help_text="Entries that have paid in full.")
    unpaid = s.IntegerField(help_text="Those that have a place, or await a partner, and have not.")
    collected = s.FloatField()
    owed = s.FloatField()

    def read_collected(self, takings: Takings) -> object:
        return plain_number(takings.collected)

    def read_owed(self, takings: Takings) -> object:
        return plain_number(takings.owed)


class TieSerializer(Shape):
    entries = _ids()
    in_bracket = s.BooleanField(help_text="They went out of the bracket together.")


class RulingSerializer(Shape):
    id = s.IntegerField()
    kind = s.ChoiceField(RulingKind.values)
    entries = s.ListField(child=s.IntegerField(), help_text="Of a tie, best first.")
    reason = s.CharField()
    at = s.DateTimeField()
    in_force = s.BooleanField(help_text="False while the entries of a tie are not level.")

    def read_entries(self, ruling: Ruled) -> list[int]:
        return [entry.id for entry in ruling.entries]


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


class PairingSerializer(Shape):
    table = s.IntegerField(help_text="While it is queued, this may yet change.")
    a = SideField()
    b = SideField()
    names = SideNamesSerializer()
    slot = s.CharField(allow_null=True, help_text="Its place in the bracket.")
    state = s.ChoiceField(TableState.values)
    called = s.BooleanField()
    rematch = s.BooleanField(required=False, help_text="In a Swiss, the sides have met before.")
    round = s.IntegerField()
    starts_at = s.DateTimeField(allow_null=True)
    venue = s.CharField(allow_blank=True)
    best_of = s.IntegerField()
    matches = s.ListField(child=s.CharField(), help_text="Its matches so far, in order.")
    wins = ScoreSerializer(help_text="Of the matches that count.")
    match = s.CharField(
        allow_null=True,
        help_text="The one being played, or the last that counts. Null in a draft.",
    )
    revision = s.IntegerField(allow_null=True)
    totals = ScoreSerializer(allow_null=True)
    winner = s.ChoiceField(SIDES, allow_null=True, help_text="In a series, of the whole of it.")
    walkover = s.ChoiceField([*SIDES, NEITHER], allow_null=True)

    def to_representation(self, table: Table | TableSummary) -> Json:
        summary = table_summary(table) if isinstance(table, Table) else table
        return super().to_representation(summary)

    def read_a(self, table: TableSummary) -> int | list[int]:
        return table.a[0] if len(table.a) == 1 else list(table.a)

    def read_b(self, table: TableSummary) -> int | list[int]:
        return table.b[0] if len(table.b) == 1 else list(table.b)


class RoundSerializer(Shape):
    number = s.IntegerField(source="round.number")
    draft = s.BooleanField(source="round.is_draft")
    starts_at = s.DateTimeField(source="round.starts_at", allow_null=True)
    venue = s.CharField(source="round.where", allow_blank=True)
    clock = ClockSerializer(source="round")
    pairings = PairingSerializer(source="tables", many=True)
    byes = ByeSerializer(many=True)

    def to_representation(self, view: RoundView | RoundSummary) -> Json:
        summary = round_summary(view) if isinstance(view, RoundView) else view
        shown = super().to_representation(summary)
        for table, pairing in zip(summary.tables, shown["pairings"], strict=True):
            pairing["rematch"] = table.order in summary.rematches
        return shown

    def read_byes(self, view: RoundSummary) -> list[Json]:
        return [{"entry": bye.entry.id, "kind": bye.kind} for bye in view.byes]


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
    opponents = _ids()
    partners = _ids()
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
    seeded = _ids()
    level_at_cut = _ids()
    champion = s.IntegerField(source="bracket.champion", allow_null=True)

    def read_rows(self, standings: Standings) -> Sequence[Slot]:
        return standings.bracket.slots if standings.bracket else ()

    def read_seeded(self, standings: Standings) -> Sequence[int]:
        drawn = standings.bracket or standings.qualifiers
        return drawn.seeded if drawn else ()

    def read_level_at_cut(self, standings: Standings) -> Sequence[int]:
        return standings.qualifiers.level_at_cut if standings.qualifiers else ()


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
