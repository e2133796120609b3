"""A club's players."""

from collections.abc import Sequence

from django.db.models import QuerySet
from rest_framework.decorators import action
from rest_framework.mixins import RetrieveModelMixin

from clubs.api import roster_serializers as shapes
from clubs.api.base import ClubViewSet
from clubs.api.files import REFUSED, UPLOAD, ImportQuerySerializer, table_of
from clubs.models import Player, Role
from clubs.selectors.mentions import mentions_of, replacements
from clubs.selectors.roster import find_players, player_in
from clubs.services import players
from clubs.services.imports import import_player_table
from clubs.services.merges import merge_players
from clubs.spreadsheets import PLAYERS
from core.api.operations import operation
from core.api.shapes import Json


class PlayersViewSet(RetrieveModelMixin, ClubViewSet):
    serializer_class = shapes.RosterPlayerSerializer
    lookup_url_kwarg = "player_id"

    def get_object(self) -> Player:
        return player_in(self.club, self.kwargs["player_id"])

    @operation(query=shapes.SearchSerializer, many=True)
    def list(self) -> QuerySet[Player]:
        """The players, by name. Hidden ones are listed only for members."""
        return find_players(self.club, self.query()["search"], insider=self.insider)

    @operation(body=shapes.NewPlayerSerializer, status=201)
    def create(self) -> Player:
        """Add a player. 409 if the club has that name already, however it is typed."""
        return players.add_player(club=self.club_for(Role.ORGANISER), by=self.actor, **self.body())

    @operation(body=shapes.PlayerEditSerializer)
    def partial_update(self) -> Player:
        """Rename, archive or hide."""
        club, player_id = self.club_for(Role.ORGANISER), self.kwargs["player_id"]
        return players.edit_player(club=club, player_id=player_id, by=self.actor, **self.body())

    @action(["POST"], detail=True)
    @operation(body=shapes.MergeSerializer)
    def merge(self) -> Player:
        """Give all of this player's history to another, who is the answer, and delete this one."""
        club, drop_id = self.club_for(Role.ORGANISER), self.kwargs["player_id"]
        return merge_players(club=club, keep_id=self.body()["into"], drop_id=drop_id, by=self.actor)

    @action(["GET"], detail=True)
    @operation(answer=shapes.MentionSerializer, many=True)
    def mentions(self) -> Sequence[Json]:
        """Each text that anonymising the player would reword."""
        self.club_for(Role.ORGANISER)
        return replacements(mentions_of(self.get_object()))

    @action(["POST"], detail=True)
    @operation()
    def anonymise(self) -> Player:
        """Forget the player's name for good. No result changes."""
        club, player_id = self.club_for(Role.ORGANISER), self.kwargs["player_id"]
        return players.anonymise_player(club=club, player_id=player_id, by=self.actor)

    @action(["POST"], detail=False, url_path="import", url_name="import")
    @operation(
        body=UPLOAD,
        query=ImportQuerySerializer,
        answer=shapes.PlayersImportedSerializer,
        also=REFUSED,
    )
    def import_file(self) -> Json:
        """Add the names in a spreadsheet or a plain list."""
        club, query = self.club_for(Role.ORGANISER), self.query()
        table = table_of(self.request, club, PLAYERS, query)
        done = import_player_table(club=club, table=table, by=self.actor, dry_run=query["dry_run"])
        return {
            "added": len(done.added),
            "names": [row.name for row in done.added],
            "known": len(done.known),
            "skipped": done.skipped,
            "warnings": done.warnings,
            "columns": table.columns,
        }
