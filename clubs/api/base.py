"""API views that know who is asking, and those under a club's address."""

from functools import cached_property

from clubs.access import Actor, club_for, require_role
from clubs.models import Club, Role
from core.api.shapes import Json
from core.api.views import BaseView, BaseViewSet


class ApiView(BaseView):
    @property
    def actor(self) -> Actor:
        actor: object = self.request.auth
        return actor if isinstance(actor, Actor) else Actor()


class ApiViewSet(BaseViewSet, ApiView):
    pass


class ClubView(ApiView):
    @cached_property
    def club(self) -> Club:
        return club_for(self.actor, self.kwargs["slug"])

    @cached_property
    def insider(self) -> bool:
        return self.actor.has_role(self.club)

    def club_for(self, least: Role) -> Club:
        """Refuse anyone without the role, before reading what they sent."""
        require_role(self.actor, self.club, least)
        return self.club

    def get_serializer_context(self) -> Json:
        return super().get_serializer_context() | {"insider": self.insider}


class ClubViewSet(BaseViewSet, ClubView):
    pass
