"""A tournament and its settings, the adviser's question and answer, and the history."""

from dataclasses import asdict
from typing import Any

from rest_framework import serializers as s
from rest_framework.fields import empty

from clubs.models import Visibility
from clubs.spreadsheets import MAX_ENTRIES
from core.api.shapes import Json, Shape
from scoring.rules import GAMES
from tournaments.api.serializers.fields import optional_number, switch
from tournaments.models import (
    FORMAT_LABELS,
    RANK_BY_LABELS,
    TIEBREAK_LABELS,
    Confirmation,
    Deed,
    Party,
    Schedule,
    Stage,
    Tournament,
)
from tournaments.pairing.settings import BEST_OF
from tournaments.selectors import (
    places_left,
    planned_rounds_of,
)
from tournaments.selectors.standings import plain_number
from tournaments.selectors.texts import text_for


class MatchPointsSerializer(Shape):
    win = s.FloatField(required=False)
    draw = s.FloatField(required=False)
    loss = s.FloatField(required=False)


class StageSerializer(Shape):
    best_of = optional_number("Left out, it is that of the stage before.")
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
    rounds = optional_number("Rounds before any playoff. Null suits them to the field.")
    legs = optional_number()
    groups = optional_number()
    playoff = optional_number("How many go on to a knockout; 0 for none.")
    third_place = switch()
    best_of = optional_number("1, 3, 5 or 7 matches a table.")
    stages = StagesSerializer(required=False, allow_null=True, help_text="Replaced as a whole.")
    schedule = s.ChoiceField(Schedule.values, required=False)
    every_days = optional_number("With fixtures, the days from one round to the next.")
    points = MatchPointsSerializer(required=False, allow_null=True)
    rank_by = s.ChoiceField(list(RANK_BY_LABELS), required=False)
    tiebreaks = s.ListField(
        child=s.ChoiceField(list(TIEBREAK_LABELS)), required=False, allow_null=True
    )
    confirmation = s.ChoiceField(Confirmation.values, required=False)
    tables = optional_number("How many the room has. Further matches queue.")
    round_minutes = optional_number("The clock starts at this when a round is published.")
    auto_advance = switch("Publish the next round when the last result is confirmed.")
    registration = switch("Teams can register themselves until round 1.")
    capacity = optional_number()
    waiting_list = switch()
    approval = switch()
    check_in = switch("Only entries that have checked in are paired.")


class TournamentEditSerializer(NewTournamentSerializer):
    revision = optional_number("The change is 409 if the tournament has moved on from this.")
    name = s.CharField(required=False)
    game = s.ChoiceField(list(GAMES), required=False)
    format = s.ChoiceField(list(FORMAT_LABELS), required=False)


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


class SuggestionSerializer(Shape):
    format = s.ChoiceField(list(FORMAT_LABELS))
    rounds = s.IntegerField(allow_null=True)
    legs = s.IntegerField()
    playoff = s.IntegerField()
    total_rounds = s.IntegerField()
    minutes_over = s.IntegerField(required=False, help_text="Only if no format fits the hours.")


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
