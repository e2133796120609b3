"""A club's nights."""

from rest_framework import serializers as s

from clubs.api.base import ClubView, ClubViewSet
from core.api.operations import operation
from core.api.shapes import Json, Shape
from rankings.selectors.highlights import highlights_of
from rankings.selectors.night import latest_table, night_table
from rankings.selectors.nights import Night, latest_night, night_called, nights_of
from scoring.rules import SIDES


class NightRowSerializer(Shape):
    rank = s.IntegerField()
    player = s.IntegerField()
    name = s.CharField()
    played = s.IntegerField()
    won = s.IntegerField()
    difference = s.IntegerField(help_text="In the game played most that night.")
    differences = s.DictField(child=s.IntegerField(), help_text="In each game that they played.")


class NightSerializer(Shape):
    current = s.BooleanField()
    rows = NightRowSerializer(many=True)


class ListedNightSerializer(Shape):
    id = s.CharField(help_text="Its date, with `-2` for a second night on that date.")
    date = s.DateField(help_text="On which it began, in the club's time zone.")
    began_at = s.DateTimeField(source="began")
    match_count = s.IntegerField(source="size")
    over = s.BooleanField(source="is_over")
    url = s.URLField()

    def read_url(self, night: Night) -> str:
        return self.origin + night.get_absolute_url()


class HighlightSerializer(Shape):
    match = s.CharField(source="match.public_id")
    side = s.ChoiceField(SIDES)
    name = s.CharField(help_text="The side's.")


class FeatSerializer(HighlightSerializer):
    outcome = s.CharField(source="label", help_text="In words.")
    hand = s.IntegerField()


class ComebackSerializer(HighlightSerializer):
    behind = s.IntegerField(help_text="The most that the winners trailed by.")


class NightSummarySerializer(NightSerializer, ListedNightSerializer):
    matches = s.ListField(child=s.CharField(), help_text="Their ids, in order of play.")
    kaboots = FeatSerializer(many=True)
    comeback = ComebackSerializer(allow_null=True)

    def to_representation(self, night: Night) -> Json:
        highlights = highlights_of(night, insider=self.insider)
        matches = night.matches.order_by("at", "pk").values_list("public_id", flat=True)
        return {
            **ListedNightSerializer.of(night, **self.context),
            **NightSerializer.of(night_table(night, insider=self.insider)),
            "matches": list(matches),
            "kaboots": [FeatSerializer.of(feat) for feat in highlights.feats],
            "comeback": highlights.comeback and ComebackSerializer.of(highlights.comeback),
        }


class NightView(ClubView):
    @operation(answer=NightSerializer)
    def get(self) -> Json:
        """The table of the latest night: the matches under six hours apart."""
        return latest_table(self.club, latest_night(self.club), insider=self.insider)


class NightsViewSet(ClubViewSet):
    lookup_url_kwarg = "night_id"
    lookup_value_converter = "slug"

    @operation(answer=NightSummarySerializer)
    def retrieve(self) -> Night:
        """A night's table, its Kaboots and its best comeback."""
        return night_called(self.club, self.kwargs["night_id"])

    @operation(answer=ListedNightSerializer, many=True)
    def list(self) -> list[Night]:
        """Newest first."""
        return [*nights_of(self.club)]
