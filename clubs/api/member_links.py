"""The members' link."""

from rest_framework import serializers as s

from clubs.api.base import ClubView
from clubs.models import Club, Role
from clubs.services.member_links import end_member_link, replace_member_link
from core.api.operations import operation
from core.api.shapes import Shape


class MemberLinkSerializer(Shape):
    key = s.CharField(source="member_key", allow_null=True, help_text="Null while it is off.")
    url = s.URLField(allow_null=True)

    def read_url(self, club: Club) -> str | None:
        return self.origin + club.member_url if club.member_key else None


class MemberLinkView(ClubView):
    serializer_class = MemberLinkSerializer

    @operation()
    def get(self) -> Club:
        """The key that starts and scores the club's matches, and deletes and manages nothing."""
        return self.club_for(Role.ORGANISER)

    @operation()
    def post(self) -> Club:
        """Make a new key. The old one is refused from then on."""
        return replace_member_link(club=self.club, by=self.actor)

    @operation(status=204)
    def delete(self) -> None:
        """Turn it off."""
        end_member_link(club=self.club, by=self.actor)
