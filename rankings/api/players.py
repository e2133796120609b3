"""One player's rating, matches and records."""

from functools import cached_property
from typing import Any

from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.response import Response

from core.api.operations import operation
from core.api.shapes import Json, Shape
from core.api.views import BaseViewSet
from rankings.api.base import BoardView
from rankings.api.serializers import (
    BoardQuerySerializer,
    MovePartsSerializer,
    PersonSerializer,
    RatingLineSerializer,
)
from rankings.selectors.careers import DRAWN, LOST, WON
from rankings.selectors.honours import titles
from rankings.selectors.next_tables import NextTable, next_tables
from rankings.selectors.players import PlayerHistory, player_to_show


class PlayedMatchSerializer(Shape):
    match = s.CharField()
    played_at = s.DateTimeField()
    outcome = s.ChoiceField([WON, DRAWN, LOST])
    scored = s.IntegerField()
    conceded = s.IntegerField()
    partner = PersonSerializer()
    opponents = PersonSerializer(many=True)
    chance = s.FloatField(help_text="Of winning, before the match.")
    rating = s.IntegerField(help_text="After the match.")
    uncertainty = s.IntegerField()
    change = s.IntegerField()
    parts = MovePartsSerializer(allow_null=True)


class MeetingsSerializer(PersonSerializer):
    played = s.IntegerField()
    won = s.IntegerField()
    drawn = s.IntegerField()
    lost = s.IntegerField()


class PlayerRecordsSerializer(Shape):
    partners = MeetingsSerializer(many=True)
    opponents = MeetingsSerializer(many=True)


class HandShareSerializer(Shape):
    count = s.IntegerField()
    hands = s.IntegerField(help_text="How many hands it rests on.")


class HandAverageSerializer(Shape):
    average = s.FloatField()
    hands = s.IntegerField(help_text="How many hands it rests on.")


class BidLevelSerializer(HandShareSerializer):
    bid = s.IntegerField()


class HandFiguresSerializer(Shape):
    hands = s.IntegerField()
    bids_made = HandShareSerializer(allow_null=True)
    bids_by_level = BidLevelSerializer(many=True)
    average_bid = HandAverageSerializer(allow_null=True)
    best_bid_made = s.IntegerField(allow_null=True)
    overtricks = HandAverageSerializer(allow_null=True)
    kaboots = HandShareSerializer(allow_null=True)
    side_contracts_made = HandShareSerializer(allow_null=True)
    side_kaboots = HandShareSerializer(allow_null=True)
    contracts_defeated = HandShareSerializer(allow_null=True)
    hands_won = HandShareSerializer(allow_null=True)
    average_tricks = HandAverageSerializer(allow_null=True)
    runs_kept = HandShareSerializer(allow_null=True)
    runs_broken = HandShareSerializer(allow_null=True)


class PeakRatingSerializer(Shape):
    rating = s.IntegerField()
    played_at = s.DateTimeField()


class RatingPointSerializer(PeakRatingSerializer):
    played = s.IntegerField()
    uncertainty = s.IntegerField()


class PlayerSummarySerializer(RatingLineSerializer, PlayerRecordsSerializer):
    peak = PeakRatingSerializer()
    expected_wins = s.FloatField()
    history = RatingPointSerializer(many=True, help_text="At most 60 points, evenly spaced.")
    latest = PlayedMatchSerializer(many=True)
    hands = HandFiguresSerializer()


class TitleSerializer(Shape):
    tournament = s.CharField()
    name = s.CharField()
    date = s.DateField()
    place = s.IntegerField()
    of: Any = s.IntegerField(help_text="How many entries played.")  # hides `Shape.of`


class PlayerPageSerializer(Shape):
    current = s.BooleanField()
    id = s.IntegerField()
    name = s.CharField()
    game = s.CharField()
    titles = TitleSerializer(many=True)
    summary = PlayerSummarySerializer(allow_null=True, help_text="Null with no rated match.")


class TableToPlaySerializer(Shape):
    match = s.CharField(source="match.public_id")
    opponents = s.CharField()
    tournament = s.CharField(source="tournament.public_id", allow_null=True)
    round = s.IntegerField(allow_null=True)
    table = s.IntegerField(allow_null=True)
    queued = s.BooleanField(help_text="Another match has the table first.")
    starts_at = s.DateTimeField(allow_null=True, help_text="Of a fixture that has a date.")
    venue = s.CharField(allow_blank=True)


class MatchesQuerySerializer(BoardQuerySerializer):
    beside = s.IntegerField(required=False, help_text="A partner's id.")
    against = s.IntegerField(required=False, help_text="An opponent's id.")


class PlayersViewSet(BaseViewSet, BoardView):
    lookup_url_kwarg = "player_id"

    @cached_property
    def history(self) -> PlayerHistory:
        board = self.board
        player = player_to_show(board.club, self.kwargs["player_id"], insider=board.insider)
        return PlayerHistory(board, player)

    @operation(query=BoardQuerySerializer, answer=PlayerPageSerializer)
    def retrieve(self) -> Json:
        """All that the player's page shows."""
        board, player = self.board, self.history.player
        who = {"current": board.current, "id": player.pk, "name": player.name, "game": board.game}
        return who | {"titles": titles(board, player), "summary": self.history.summary()}

    @action(["GET"], detail=True)
    @operation(query=MatchesQuerySerializer, answer=PlayedMatchSerializer, many=True)
    def matches(self) -> Response:
        """The player's rated matches, the newest first, with what each did to the rating."""
        history, query = self.history, self.query()
        steps = history.newest_first(beside=query.get("beside"), against=query.get("against"))
        return self.listing(steps, history.matches)

    @action(["GET"], detail=True)
    @operation(query=BoardQuerySerializer, answer=PlayerRecordsSerializer)
    def records(self) -> Json:
        """How the player has done with every partner, and against every opponent."""
        return self.history.records()

    @action(["GET"], detail=True)
    @operation(answer=TableToPlaySerializer, many=True)
    def tables(self) -> list[NextTable]:
        """Where the player is to play now, in the club's tournaments and outside them."""
        player = player_to_show(self.club, self.kwargs["player_id"], insider=self.insider)
        return next_tables(player, insider=self.insider)
