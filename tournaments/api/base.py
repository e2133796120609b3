"""What the views under one tournament share."""

from functools import cached_property

from rest_framework.response import Response

from clubs.access import require_role
from clubs.api.base import ApiView
from clubs.models import Role
from core.web.addresses import absolute_url
from tournaments import access
from tournaments.models import Entry, Tournament
from tournaments.representation import Json, describe_entry


class TournamentApiView(ApiView):
    @cached_property
    def tournament(self) -> Tournament:
        return access.tournament_to_watch(self.actor, self.kwargs["tournament_id"])

    @cached_property
    def insider(self) -> bool:
        return access.is_insider(self.actor, self.tournament)

    @cached_property
    def origin(self) -> str:
        return absolute_url(self.request, "")

    def to_run(self) -> Tournament:
        """Refuse anyone but an organiser before reading what they sent."""
        require_role(self.actor, self.tournament.club, Role.ORGANISER)
        return self.tournament

    def entry_to_run(self) -> Entry:
        return access.entry_of(self.to_run(), self.kwargs["entry_id"])

    def entry_with_card(self) -> Entry:
        entry = access.entry_of(self.tournament, self.kwargs["entry_id"])
        access.require_card(self.actor, entry)
        return entry

    def describe(self, entry: Entry) -> Json:
        own = access.holds_card(self.actor, entry)
        return describe_entry(
            entry,
            insider=own or self.insider,
            with_key=own or access.is_organiser(self.actor, self.tournament),
            origin=self.origin,
        )

    def answer(self, entry: Entry, status: int = 200) -> Response:
        return Response(self.describe(access.entry_of(self.tournament, entry.pk)), status=status)
