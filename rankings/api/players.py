"""One player's rating, matches and records."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import PAGING, Pages, Shape, answers, page_of
from rankings.api.base import BoardView
from rankings.api.serializers import BoardQuerySerializer, PersonSerializer, RatingLineSerializer
from rankings.selectors.careers import DRAWN, LOST, WON
from rankings.selectors.honours import titles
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
    of = s.IntegerField(help_text="How many entries played.")


class PlayerPageSerializer(Shape):
    current = s.BooleanField()
    id = s.IntegerField()
    name = s.CharField()
    game = s.CharField()
    titles = TitleSerializer(many=True)
    summary = PlayerSummarySerializer(allow_null=True, help_text="Null with no rated match.")


class MatchesQuerySerializer(BoardQuerySerializer):
    beside = s.IntegerField(required=False, help_text="A partner's id.")
    against = s.IntegerField(required=False, help_text="An opponent's id.")


class PlayerView(BoardView):
    @extend_schema(
        parameters=[BoardQuerySerializer], responses=answers({200: PlayerPageSerializer})
    )
    def get(self, request: Request, slug: str, player_id: int) -> Response:
        """All that the player's page shows."""
        board, _query = self.board(slug, BoardQuerySerializer)
        player = player_to_show(board.club, player_id, insider=board.insider)
        who = {"current": board.current, "id": player.pk, "name": player.name, "game": board.game}
        summary = PlayerHistory(board, player).summary()
        return Response(who | {"titles": titles(board, player), "summary": summary})


class PlayerMatchesView(BoardView):
    @extend_schema(
        parameters=[MatchesQuerySerializer, *PAGING],
        responses=answers({200: page_of(PlayedMatchSerializer)}),
    )
    def get(self, request: Request, slug: str, player_id: int) -> Response:
        """The player's rated matches, the newest first, with what each did to the rating."""
        board, query = self.board(slug, MatchesQuerySerializer)
        history = PlayerHistory(board, player_to_show(board.club, player_id, insider=board.insider))
        others = {how: query[how] for how in ("beside", "against") if how in query}
        pages = Pages()
        steps: Any = history.newest_first(**others)  # DRF pages a list as it does a queryset
        page: list[Any] = pages.paginate_queryset(steps, request) or []
        return Response({"results": history.matches(page), "next": pages.get_next_link()})


class PlayerRecordsView(BoardView):
    @extend_schema(
        parameters=[BoardQuerySerializer], responses=answers({200: PlayerRecordsSerializer})
    )
    def get(self, request: Request, slug: str, player_id: int) -> Response:
        """How the player has done with every partner, and against every opponent."""
        board, _query = self.board(slug, BoardQuerySerializer)
        player = player_to_show(board.club, player_id, insider=board.insider)
        return Response(PlayerHistory(board, player).records())
