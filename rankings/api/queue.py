"""Who is here tonight, and the next table."""

from rest_framework import serializers as s
from rest_framework.response import Response

from clubs.api.base import ClubView
from clubs.models import Role
from core.api.operations import operation
from core.api.shapes import Json, Shape
from rankings.selectors.queue import Queue, queue_of
from rankings.services.queue import start_next_table, tick_players
from scoring.access import may_see_key
from scoring.representation import MatchSerializer
from scoring.rules import house_rules_of
from scoring.selectors.sheets import load_sheet


class AttendanceSerializer(Shape):
    players = s.ListField(child=s.CharField(), help_text="By name. A new name makes a player.")


class NextTableSerializer(Shape):
    players = s.ListField(
        child=s.IntegerField(),
        required=False,
        help_text="The queue's `next`, as you saw it. It makes a retry safe.",
    )


class PresentSerializer(Shape):
    player = s.IntegerField()
    name = s.CharField()
    played = s.IntegerField(help_text="Tonight.")
    match = s.CharField(allow_null=True, help_text="The one that they are playing.")


class QueueSerializer(Shape):
    ticked = s.BooleanField(help_text="If false, `here` is only a guess from the last matches.")
    here = PresentSerializer(many=True, help_text="Those who are free come first, in their turn.")
    next = s.ListField(child=s.IntegerField(), help_text="By seat. Empty unless four are free.")
    game = s.CharField(source="rules.game")
    rules = s.DictField()

    def read_here(self, queue: Queue) -> list[Json]:
        playing = [player for player in queue.here if player.pk in queue.tables]
        return [
            {
                "player": player.pk,
                "name": player.name_for(insider=self.insider),
                "played": queue.matches_played(player),
                "match": queue.tables[player.pk].public_id if player in playing else None,
            }
            for player in [*queue.free, *playing]
        ]

    def read_next(self, queue: Queue) -> list[int]:
        return [player.pk for player in queue.next_table]

    def read_rules(self, queue: Queue) -> Json:
        return house_rules_of(queue.rules)


class QueueView(ClubView):
    serializer_class = QueueSerializer

    @operation()
    def get(self) -> Queue:
        """Who is here, and who plays next."""
        return queue_of(self.club)

    @operation(body=AttendanceSerializer)
    def put(self) -> Queue:
        """Say who is here tonight."""
        club = self.club_for(Role.SCORER)
        return tick_players(club=club, names=self.body()["players"], by=self.actor)


class NextTableView(ClubView):
    @operation(body=NextTableSerializer, answer=MatchSerializer, status=201)
    def post(self) -> Response:
        """Start a match for the next four, with the game and the rules of the last one."""
        club = self.club_for(Role.SCORER)
        match = start_next_table(club=club, by=self.actor, seen=self.body().get("players"))
        return self.answer(load_sheet(match), with_key=may_see_key(self.actor, match))
