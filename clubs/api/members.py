from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import PAGING, ApiView, answers, page_of
from clubs.api.clubs import CLUB, describe_club
from clubs.api.serializers import InvitationSerializer, MemberSerializer, RoleSerializer
from clubs.models import Invitation, Membership, Role
from clubs.services import members
from core.web.addresses import shareable_url

GONE = answers({204: None})


def _describe_member(member: Membership) -> dict[str, Any]:
    return {"id": member.pk, "username": member.account.username, "role": member.role}


class MembersView(ApiView):
    @extend_schema(parameters=PAGING, responses=answers({200: page_of(MemberSerializer)}))
    def get(self, request: Request, slug: str) -> Response:
        roles = club_for(self.actor, slug, Role.SCORER).memberships.select_related("account")
        return self.listing(roles.order_by("pk"), _describe_member)


class MemberView(ApiView):
    @extend_schema(request=RoleSerializer, responses=answers({200: MemberSerializer}))
    def put(self, request: Request, slug: str, member_id: int) -> Response:
        """Change a member's role. The last owner cannot step down."""
        club = club_for(self.actor, slug, Role.OWNER)
        role = self.body(RoleSerializer)["role"]
        member = members.change_role(club=club, member_id=member_id, role=role, by=self.actor)
        return Response(_describe_member(member))

    @extend_schema(responses=GONE)
    def delete(self, request: Request, slug: str, member_id: int) -> Response:
        """Remove a member, or leave."""
        members.remove_member(club=club_for(self.actor, slug), member_id=member_id, by=self.actor)
        return Response(status=204)


class InvitationsView(ApiView):
    @extend_schema(parameters=PAGING, responses=answers({200: page_of(InvitationSerializer)}))
    def get(self, request: Request, slug: str) -> Response:
        club = club_for(self.actor, slug, Role.ORGANISER)
        return self.listing(members.open_invitations(self.actor, club), self._describe)

    @extend_schema(request=RoleSerializer, responses=answers({201: InvitationSerializer}))
    def post(self, request: Request, slug: str) -> Response:
        """Make a link that gives one person the role. An organiser can invite scorers only."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        invitation = members.invite(club=club, by=self.actor, **self.body(RoleSerializer))
        return Response(self._describe(invitation), status=201)

    def _describe(self, invitation: Invitation) -> dict[str, Any]:
        return {
            "id": invitation.pk,
            "role": invitation.role,
            "key": invitation.key,
            "url": shareable_url(self.request, invitation.get_absolute_url()),
            "expires_at": invitation.expires_at,
        }


class InvitationView(ApiView):
    @extend_schema(responses=GONE)
    def delete(self, request: Request, slug: str, invitation_id: int) -> Response:
        club = club_for(self.actor, slug)
        members.revoke_invitation(club=club, invitation_id=invitation_id, by=self.actor)
        return Response(status=204)


class AcceptView(ApiView):
    @extend_schema(request=None, responses=CLUB)
    def post(self, request: Request, key: str) -> Response:
        """Join the club, as the token's account."""
        member = members.accept_invitation(key=key, by=self.actor)
        return Response(describe_club(request, member.club, self.actor))
