"""A club's seasons."""

from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import PAGING, ApiView, Shape, answers, page_of
from clubs.models import Role
from rankings.api.base import BoardView
from rankings.api.serializers import GameQuerySerializer
from rankings.models import Season
from rankings.selectors.honours import league_table
from rankings.selectors.leaderboards import season_of
from rankings.services.seasons import change_season, create_season, delete_season


class NewSeasonSerializer(Shape):
    name = s.CharField()
    starts_on = s.DateField()
    ends_on = s.DateField(help_text="The last day, in the club's time zone.")
    points = s.ListField(child=s.IntegerField(), required=False, help_text="From first place down.")
    best_results = s.IntegerField(required=False, allow_null=True, help_text="Null counts all.")


class SeasonEditSerializer(NewSeasonSerializer):
    name = s.CharField(required=False)
    starts_on = s.DateField(required=False)
    ends_on = s.DateField(required=False)


class SeasonSerializer(NewSeasonSerializer):
    id = s.IntegerField()


class LeagueResultSerializer(Shape):
    tournament = s.CharField()
    place = s.IntegerField()
    points = s.IntegerField()
    counted = s.BooleanField()


class LeagueRowSerializer(Shape):
    rank = s.IntegerField()
    player = s.IntegerField(allow_null=True, help_text="Null for a hidden player.")
    name = s.CharField()
    points = s.IntegerField()
    results = LeagueResultSerializer(many=True)


class LeagueSerializer(Shape):
    current = s.BooleanField()
    rows = LeagueRowSerializer(many=True)


def _describe(season: Season) -> dict[str, Any]:
    return dict(SeasonSerializer(season).data)


class SeasonsView(ApiView):
    @extend_schema(
        operation_id="clubs_seasons_list",
        parameters=PAGING,
        responses=answers({200: page_of(SeasonSerializer)}),
    )
    def get(self, request: Request, slug: str) -> Response:
        """The latest first."""
        return self.listing(club_for(self.actor, slug).seasons.all(), _describe)

    @extend_schema(request=NewSeasonSerializer, responses=answers({201: SeasonSerializer}))
    def post(self, request: Request, slug: str) -> Response:
        """Add a season. Seasons may overlap."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        season = create_season(club=club, by=self.actor, **self.body(NewSeasonSerializer))
        return Response(_describe(season), status=201)


class SeasonView(ApiView):
    @extend_schema(responses=answers({200: SeasonSerializer}))
    def get(self, request: Request, slug: str, season_id: int) -> Response:
        """A season's dates and league points."""
        return Response(_describe(season_of(club_for(self.actor, slug), season_id)))

    @extend_schema(request=SeasonEditSerializer, responses=answers({200: SeasonSerializer}))
    def patch(self, request: Request, slug: str, season_id: int) -> Response:
        """Change any of its details."""
        season = season_of(club_for(self.actor, slug, Role.ORGANISER), season_id)
        changes = self.body(SeasonEditSerializer)
        return Response(_describe(change_season(season=season, by=self.actor, **changes)))

    @extend_schema(responses=answers({204: None}))
    def delete(self, request: Request, slug: str, season_id: int) -> Response:
        """Its matches and tournaments stay."""
        delete_season(season=season_of(club_for(self.actor, slug), season_id), by=self.actor)
        return Response(status=204)


class LeagueView(BoardView):
    @extend_schema(parameters=[GameQuerySerializer], responses=answers({200: LeagueSerializer}))
    def get(self, request: Request, slug: str, season_id: int) -> Response:
        """Points from places in the season's finished tournaments."""
        board, _query = self.board(slug, GameQuerySerializer)
        season = season_of(board.club, season_id)
        return Response(league_table(replace(board, season=season), season))
