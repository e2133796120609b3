"""Who has a role in a club, and the invitations that give one."""

from django.db.models import QuerySet
from rest_framework.mixins import ListModelMixin
from rest_framework.response import Response

from clubs.api import serializers as shapes
from clubs.api.base import ApiView, ClubViewSet
from clubs.models import Invitation, Membership, Role
from clubs.services import members
from core.api.operations import operation
from core.api.shapes import Json
from core.web.addresses import shareable_url


class MembersViewSet(ListModelMixin, ClubViewSet):
    serializer_class = shapes.MemberSerializer
    lookup_url_kwarg = "member_id"

    def get_queryset(self) -> QuerySet[Membership]:
        return self.club_for(Role.SCORER).memberships.select_related("account").order_by("pk")

    @operation(body=shapes.RoleSerializer)
    def update(self) -> Membership:
        """Change a member's role. The last owner cannot step down."""
        club, member_id = self.club_for(Role.OWNER), self.kwargs["member_id"]
        return members.change_role(club=club, member_id=member_id, by=self.actor, **self.body())

    @operation(status=204)
    def destroy(self) -> None:
        """Remove a member, or leave."""
        members.remove_member(club=self.club, member_id=self.kwargs["member_id"], by=self.actor)


class InvitationsViewSet(ListModelMixin, ClubViewSet):
    serializer_class = shapes.InvitationSerializer
    lookup_url_kwarg = "invitation_id"

    def get_queryset(self) -> QuerySet[Invitation]:
        return members.open_invitations(self.actor, self.club_for(Role.ORGANISER))

    def get_serializer_context(self) -> Json:
        return {"origin": shareable_url(self.request, "")}

    @operation(body=shapes.RoleSerializer, status=201)
    def create(self) -> Invitation:
        """Make a link that gives one person the role. An organiser can invite scorers only."""
        return members.invite(club=self.club_for(Role.ORGANISER), by=self.actor, **self.body())

    @operation(status=204)
    def destroy(self) -> None:
        invitation_id = self.kwargs["invitation_id"]
        members.revoke_invitation(club=self.club, invitation_id=invitation_id, by=self.actor)


class AcceptView(ApiView):
    @operation(answer=shapes.ClubSerializer)
    def post(self) -> Response:
        """Join the club, as the token's account."""
        member = members.accept_invitation(key=self.kwargs["key"], by=self.actor)
        return self.answer(member.club, actor=self.actor)
