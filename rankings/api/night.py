from rest_framework import serializers as s

from clubs.api.base import ClubView
from core.api.operations import operation
from core.api.shapes import Json, Shape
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


class NightView(ClubView):
    @operation(answer=NightSerializer)
    def get(self) -> Json:
        """The table of the latest night: the matches under six hours apart."""
        return night_table(self.club, insider=self.insider)
