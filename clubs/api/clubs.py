"""Starting, changing, claiming and deleting a club."""

from django.db.models import QuerySet
from rest_framework.decorators import action
from rest_framework.mixins import RetrieveModelMixin
from rest_framework.response import Response

from clubs.access import Actor, club_for, require_account
from clubs.api import serializers as shapes
from clubs.api.base import ApiViewSet
from clubs.models import Club, Role, Visibility
from clubs.services import clubs
from core.api.operations import operation
from core.api.shapes import Json


class ClubsViewSet(RetrieveModelMixin, ApiViewSet):
    serializer_class = shapes.ClubSerializer
    lookup_url_kwarg = "slug"
    lookup_value_converter = "slug"

    def get_object(self, role: Role | None = None) -> Club:
        return club_for(self.actor, self.kwargs["slug"], role)

    def get_serializer_context(self) -> Json:
        caller = {} if self.action == "list" else {"actor": self.actor}
        return super().get_serializer_context() | caller

    @operation(many=True)
    def list(self) -> QuerySet[Club]:
        """The public clubs. An account's own are in `account/`."""
        return Club.objects.filter(visibility=Visibility.PUBLIC).order_by("name", "pk")

    @operation(body=shapes.NewClubSerializer, status=201)
    def create(self) -> Club:
        """Start a club, which the token's account owns."""
        require_account(self.actor)
        return clubs.create_club(**self.body(), by=self.actor)

    @operation(body=shapes.ClubEditSerializer)
    def partial_update(self) -> Club:
        """A club that becomes unlisted gets a new slug, which cannot be guessed."""
        return clubs.edit_club(club=self.get_object(Role.OWNER), by=self.actor, **self.body())

    @operation(query=shapes.DryRunSerializer, answer=shapes.DeletionSerializer, also={204: None})
    def destroy(self) -> Json | Response:
        """Delete the club and everything in it, for good."""
        club = self.get_object(Role.OWNER)
        if self.query()["dry_run"]:
            return {"deletes": clubs.club_contents(club)}
        clubs.delete_club(club=club, by=self.actor)
        return Response(status=204)

    @action(["POST"], detail=True)
    @operation(body=shapes.HostKeySerializer)
    def claim(self) -> Response:
        """Make a card night's group the account's own club. Its host key stops working."""
        account = require_account(self.actor)
        host = Actor(account, frozenset({self.body()["host_key"]}))
        club = clubs.claim_club(club=club_for(host, self.kwargs["slug"]), by=host)
        return self.answer(club, actor=Actor(account))
