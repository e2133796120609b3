"""What the views under one tournament share."""

from functools import cached_property

from clubs.access import require_role
from clubs.api.base import ApiView
from clubs.models import Role
from core.api.shapes import Json
from core.api.views import BaseViewSet
from tournaments import access
from tournaments.models import Tournament


class TournamentView(ApiView):
    @cached_property
    def tournament(self) -> Tournament:
        return access.tournament_to_watch(self.actor, self.kwargs["tournament_id"])

    @cached_property
    def insider(self) -> bool:
        return access.is_insider(self.actor, self.tournament)

    def to_run(self) -> Tournament:
        """Refuse anyone but an organiser, before reading what they sent."""
        require_role(self.actor, self.tournament.club, Role.ORGANISER)
        return self.tournament

    def get_serializer_context(self) -> Json:
        return super().get_serializer_context() | {
            "actor": self.actor,
            "insider": self.insider,
            "with_key": access.is_organiser(self.actor, self.tournament),
        }


class PartViewSet(BaseViewSet, TournamentView):
    pass  # numbered things within a tournament, such as its entries


class TournamentViewSet(BaseViewSet, TournamentView):
    lookup_url_kwarg = "tournament_id"
    lookup_value_converter = "slug"
