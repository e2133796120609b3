from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import ApiView, Shape, answers
from rankings.selectors.night import night_table


class NightRowSerializer(Shape):
    rank = s.IntegerField()
    player = s.IntegerField()
    name = s.CharField()
    played = s.IntegerField()
    won = s.IntegerField()
    difference = s.IntegerField()


class NightSerializer(Shape):
    current = s.BooleanField()
    rows = NightRowSerializer(many=True)


class NightView(ApiView):
    @extend_schema(responses=answers({200: NightSerializer}))
    def get(self, request: Request, slug: str) -> Response:
        """The table of the latest night: the matches under six hours apart."""
        club = club_for(self.actor, slug)
        return Response(night_table(club, insider=self.actor.has_role(club)))
