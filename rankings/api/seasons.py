"""A club's seasons."""

from dataclasses import replace

from django.db.models import QuerySet
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin

from clubs.models import Role
from core.api.operations import operation
from core.api.shapes import Json, Shape
from core.api.views import BaseViewSet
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


class SeasonsViewSet(ListModelMixin, RetrieveModelMixin, BaseViewSet, BoardView):
    """Seasons with their dates and league points. The list has the latest first."""

    serializer_class = SeasonSerializer
    lookup_url_kwarg = "season_id"

    def get_queryset(self) -> QuerySet[Season]:
        return self.club.seasons.all()

    def get_object(self) -> Season:
        return season_of(self.club, self.kwargs["season_id"])

    @operation(body=NewSeasonSerializer, status=201)
    def create(self) -> Season:
        """Add a season. Seasons may overlap."""
        return create_season(club=self.club_for(Role.ORGANISER), by=self.actor, **self.body())

    @operation(body=SeasonEditSerializer)
    def partial_update(self) -> Season:
        """Change any of its details."""
        self.club_for(Role.ORGANISER)
        return change_season(season=self.get_object(), by=self.actor, **self.body())

    @operation(status=204)
    def destroy(self) -> None:
        """Its matches and tournaments stay."""
        delete_season(season=self.get_object(), by=self.actor)

    @action(["GET"], detail=True)
    @operation(query=GameQuerySerializer, answer=LeagueSerializer)
    def league(self) -> Json:
        """Points from places in the season's finished tournaments."""
        board, season = self.board, self.get_object()
        return league_table(replace(board, season=season), season)
