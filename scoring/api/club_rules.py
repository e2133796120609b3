"""The house rules that a club's new matches start from."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers

from clubs.api.base import ClubView
from clubs.models import Club, Role
from core.api.operations import operation
from core.api.shapes import Json, Shape
from scoring.representation import GameField
from scoring.rules import GAMES, house_rules_of, rules_asked
from scoring.services.club_rules import default_rules, set_default_rules


class ClubRulesEditSerializer(Shape):
    preset = serializers.CharField(required=False, help_text="One of those in `games/`.")
    rules = serializers.DictField(required=False, help_text="Laid over the preset, if any.")


class ClubRulesSerializer(Shape):
    game = GameField()
    rules = serializers.DictField()


@extend_schema(parameters=[OpenApiParameter("game", str, OpenApiParameter.PATH, enum=list(GAMES))])
class ClubRulesView(ClubView):
    serializer_class = ClubRulesSerializer

    def rules_of(self, club: Club) -> Json:
        game = self.kwargs["game"]
        return {"game": game, "rules": house_rules_of(default_rules(club, game))}

    @operation()
    def get(self) -> Json:
        """The house rules that the club's new matches start from."""
        return self.rules_of(self.club)

    @operation(body=ClubRulesEditSerializer)
    def patch(self) -> Json:
        """Change them. Matches already started keep their own."""
        club, body, game = self.club_for(Role.ORGANISER), self.body(), self.kwargs["game"]
        changes = {game: rules_asked(game, body)}
        return self.rules_of(set_default_rules(club=club, changes=changes, by=self.actor))
