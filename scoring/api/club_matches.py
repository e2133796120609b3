"""A club's matches, with the filters that a bot needs to follow them."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.response import Response

from clubs.api.base import ClubViewSet
from clubs.models import Player, Role
from clubs.selectors.roster import merged_into, player_called
from core.api.operations import operation
from core.api.shapes import Json, Shape
from core.api.views import Pages
from core.errors import Invalid
from core.text.names import whole_number
from scoring.models import SEAT_FIELDS, Match, Status
from scoring.representation import GameField, MatchSummarySerializer
from scoring.selectors.listing import LONGEST_COMMIT, changed_since, deleted_since, seating


class MatchFilterSerializer(Shape):
    game = GameField(required=False)
    player = s.CharField(required=False, help_text="A player's id, or else their name.")
    status = s.ChoiceField(Status.values, required=False)
    tournament = s.SlugField(source="event", required=False, help_text="A tournament's id.")
    since = s.DateTimeField(
        required=False, help_text="Only what has changed from this moment on. UTC unless it says."
    )


class MatchPages(Pages):
    def get_paginated_response_schema(self, schema: Json) -> Json:
        page = super().get_paginated_response_schema(schema)
        page["properties"]["since"] = {
            "type": "string",
            "format": "date-time",
            "description": "On the first page: the `since` to ask with next time.",
        }
        page["properties"]["deleted"] = {
            "type": "array",
            "items": {"type": "string"},
            "description": "On the first page, with `since`: the ids of the matches deleted.",
        }
        return page


class ClubMatchesViewSet(ClubViewSet):
    serializer_class = MatchSummarySerializer
    pagination_class = MatchPages

    @operation(query=MatchFilterSerializer, many=True)
    def list(self) -> Response:
        """A club's matches, newest first."""
        club, wanted, began = self.club, self.query(), timezone.now()
        since, player = wanted.pop("since", None), wanted.pop("player", None)
        matches = changed_since(club, since) if since else club.matches.all()
        if player:
            matches = matches.filter(seating(self._player(player)))
        answer = self.listing(_newest_first(matches.filter(deleted_at=None, **wanted)))
        if not whole_number(self.request.query_params.get("offset", "")):
            # With no "+00:00", whose plus a program might not escape when it sends this back.
            answer.data["since"] = f"{began - LONGEST_COMMIT:%Y-%m-%dT%H:%M:%SZ}"
            if since:
                answer.data["deleted"] = deleted_since(club, since)
        return answer

    @action(["GET"], detail=False)
    @operation(many=True)
    def deleted(self) -> QuerySet[Match]:
        """The deleted matches, for organisers."""
        return _newest_first(self.club_for(Role.ORGANISER).matches.exclude(deleted_at=None))

    def _player(self, asked: str) -> Player:
        club, pk = self.club, whole_number(asked)
        by_id = pk and (club.players.filter(pk=pk).first() or merged_into(club, former_id=pk))
        player = by_id or player_called(club, asked)
        if player is None or (player.hidden and not self.insider):
            raise Invalid(_("This club has no such player, or their page is hidden."))
        return player


def _newest_first(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.select_related(*SEAT_FIELDS).order_by("-played_at", "-pk")
