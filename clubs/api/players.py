from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import PAGING, ApiView, answers, page_of
from clubs.api.files import UPLOAD, ImportQuerySerializer, ImportView
from clubs.api.roster_serializers import (
    MergeSerializer,
    NewPlayerSerializer,
    PlayerEditSerializer,
    PlayersImportedSerializer,
    RosterPlayerSerializer,
    SearchSerializer,
)
from clubs.models import Player, Role
from clubs.selectors.roster import find_players, player_in
from clubs.services import players
from clubs.services.merges import merge_players
from clubs.spreadsheets import read_players

PLAYER = answers({200: RosterPlayerSerializer})


def _describe(player: Player, *, insider: bool = True) -> dict[str, Any]:
    return {
        "id": player.pk,
        "name": player.name_for(insider=insider),
        "archived": player.archived,
        "hidden": player.hidden,
    }


class PlayersView(ApiView):
    @extend_schema(
        operation_id="clubs_players_list",
        parameters=[SearchSerializer, *PAGING],
        responses=answers({200: page_of(RosterPlayerSerializer)}),
    )
    def get(self, request: Request, slug: str) -> Response:
        """The players, by name. Hidden ones are listed only for members."""
        club = club_for(self.actor, slug)
        insider = self.actor.has_role(club)
        found = find_players(club, self.query(SearchSerializer)["search"], insider=insider)
        return self.listing(found, lambda player: _describe(player, insider=insider))

    @extend_schema(request=NewPlayerSerializer, responses=answers({201: RosterPlayerSerializer}))
    def post(self, request: Request, slug: str) -> Response:
        """Add a player. 409 if the club has that name already, however it is typed."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        player = players.add_player(club=club, by=self.actor, **self.body(NewPlayerSerializer))
        return Response(_describe(player), status=201)


class PlayerView(ApiView):
    @extend_schema(responses=PLAYER)
    def get(self, request: Request, slug: str, player_id: int) -> Response:
        club = club_for(self.actor, slug)
        return Response(_describe(player_in(club, player_id), insider=self.actor.has_role(club)))

    @extend_schema(request=PlayerEditSerializer, responses=PLAYER)
    def patch(self, request: Request, slug: str, player_id: int) -> Response:
        """Rename, archive or hide."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        body = self.body(PlayerEditSerializer)
        player = players.edit_player(club=club, player_id=player_id, by=self.actor, **body)
        return Response(_describe(player))


class MergeView(ApiView):
    @extend_schema(request=MergeSerializer, responses=PLAYER)
    def post(self, request: Request, slug: str, player_id: int) -> Response:
        """Give all of this player's history to another, who is the answer, and delete this one."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        keep_id = self.body(MergeSerializer)["into"]
        kept = merge_players(club=club, keep_id=keep_id, drop_id=player_id, by=self.actor)
        return Response(_describe(kept))


class AnonymiseView(ApiView):
    @extend_schema(request=None, responses=PLAYER)
    def post(self, request: Request, slug: str, player_id: int) -> Response:
        """Forget the player's name for good. No result changes."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        player = players.anonymise_player(club=club, player_id=player_id, by=self.actor)
        return Response(_describe(player))


class PlayerImportView(ImportView):
    @extend_schema(
        request=UPLOAD,
        parameters=[ImportQuerySerializer],
        responses=answers({200: PlayersImportedSerializer}),
    )
    def post(self, request: Request, slug: str) -> Response:
        """Add the names in a CSV file, an xlsx file or a plain list."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        query = self.query(ImportQuerySerializer)
        reading = read_players(self.upload(), sheet=query["sheet"])
        done = players.import_players(
            club=club, rows=reading.rows, by=self.actor, dry_run=query["dry_run"]
        )
        return Response(
            {
                "added": len(done.added),
                "names": [row.name for row in done.added],
                "known": len(done.known),
                "skipped": [asdict(row) for row in reading.skipped],
            }
        )
