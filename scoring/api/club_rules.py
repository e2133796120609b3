from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import ApiView, Shape, answers
from clubs.models import Club, Role
from scoring.rules import GAMES, house_rules_of, preset_for
from scoring.services.club_rules import default_rules, set_default_rules


class ClubRulesEditSerializer(Shape):
    preset = serializers.CharField(required=False, help_text="One of those in `games/`.")
    rules = serializers.DictField(required=False, help_text="Laid over the preset, if any.")


class ClubRulesSerializer(Shape):
    game = serializers.ChoiceField(list(GAMES))
    rules = serializers.DictField()


GAME = [OpenApiParameter("game", str, OpenApiParameter.PATH, enum=list(GAMES))]
RULES = answers({200: ClubRulesSerializer})


def _answer(club: Club, game: str) -> Response:
    return Response({"game": game, "rules": house_rules_of(default_rules(club, game))})


class ClubRulesView(ApiView):
    @extend_schema(parameters=GAME, responses=RULES)
    def get(self, request: Request, slug: str, game: str) -> Response:
        """The house rules that the club's new matches start from."""
        return _answer(club_for(self.actor, slug), game)

    @extend_schema(parameters=GAME, request=ClubRulesEditSerializer, responses=RULES)
    def patch(self, request: Request, slug: str, game: str) -> Response:
        """Change them. Matches already started keep their own."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        body = self.body(ClubRulesEditSerializer)
        preset = preset_for(game, body["preset"]) if "preset" in body else {}
        changes = {game: {**preset, **body.get("rules", {})}}
        return _answer(set_default_rules(club=club, changes=changes, by=self.actor), game)
