from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import Actor, club_for, require_account
from clubs.api.base import PAGING, ApiView, answers, page_of
from clubs.api.serializers import (
    ClubEditSerializer,
    ClubSerializer,
    DeletionSerializer,
    DryRunSerializer,
    HostKeySerializer,
    NewClubSerializer,
)
from clubs.models import Club, Role, Visibility
from clubs.services import clubs
from core.web.addresses import absolute_url

CLUB = answers({200: ClubSerializer})


def describe_club(request: Request, club: Club, actor: Actor | None = None) -> dict[str, Any]:
    role = {"role": actor.role_in(club)} if actor else {}
    return {
        "slug": club.slug,
        "url": absolute_url(request, club.get_absolute_url()),
        "name": club.name,
        "visibility": club.visibility,
        "time_zone": club.time_zone,
        "claimed": club.is_claimed,
        **role,
    }


class ClubsView(ApiView):
    @extend_schema(
        operation_id="clubs_list",
        parameters=PAGING,
        responses=answers({200: page_of(ClubSerializer)}),
    )
    def get(self, request: Request) -> Response:
        """The public clubs. An account's own are in `account/`."""
        public = Club.objects.filter(visibility=Visibility.PUBLIC).order_by("name", "pk")
        return self.listing(public, lambda club: describe_club(request, club))

    @extend_schema(request=NewClubSerializer, responses=answers({201: ClubSerializer}))
    def post(self, request: Request) -> Response:
        """Start a club, which the token's account owns."""
        require_account(self.actor)
        club = clubs.create_club(**self.body(NewClubSerializer), by=self.actor)
        return Response(describe_club(request, club, self.actor), status=201)


class ClubView(ApiView):
    @extend_schema(responses=CLUB)
    def get(self, request: Request, slug: str) -> Response:
        return Response(describe_club(request, club_for(self.actor, slug), self.actor))

    @extend_schema(request=ClubEditSerializer, responses=CLUB)
    def patch(self, request: Request, slug: str) -> Response:
        """A club that becomes unlisted gets a new slug, which cannot be guessed."""
        club = club_for(self.actor, slug, Role.OWNER)
        club = clubs.edit_club(club=club, by=self.actor, **self.body(ClubEditSerializer))
        return Response(describe_club(request, club, self.actor))

    @extend_schema(
        parameters=[DryRunSerializer], responses=answers({204: None, 200: DeletionSerializer})
    )
    def delete(self, request: Request, slug: str) -> Response:
        """Delete the club and everything in it, for good."""
        club = club_for(self.actor, slug, Role.OWNER)
        if self.query(DryRunSerializer)["dry_run"]:
            return Response({"deletes": clubs.club_contents(club)})
        clubs.delete_club(club=club, by=self.actor)
        return Response(status=204)


class ClaimView(ApiView):
    @extend_schema(request=HostKeySerializer, responses=CLUB)
    def post(self, request: Request, slug: str) -> Response:
        """Make a card night's group the account's own club. Its host key stops working."""
        account = require_account(self.actor)
        host = Actor(account, frozenset({self.body(HostKeySerializer)["host_key"]}))
        club = clubs.claim_club(club=club_for(host, slug), by=host)
        return Response(describe_club(request, club, Actor(account)))
