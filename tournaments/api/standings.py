"""The tables that Celery computes."""

from functools import cached_property

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import answers
from core.errors import NotFound
from tournaments import representation
from tournaments.api.answers import (
    BracketSerializer,
    CrosstableSerializer,
    StandingsSerializer,
    TiebreaksSerializer,
)
from tournaments.api.base import TournamentApiView
from tournaments.selectors import Standings, standings_of


class ComputedView(TournamentApiView):
    @cached_property
    def standings(self) -> Standings:
        return standings_of(self.tournament, insider=self.insider)


class StandingsView(ComputedView):
    @extend_schema(responses=answers({200: StandingsSerializer}))
    def get(self, request: Request, tournament_id: str) -> Response:
        """Best first. Where there is a bracket, `rank` is the place reached in it."""
        return Response(representation.describe_standings(self.standings))


class TiebreaksView(ComputedView):
    @extend_schema(
        operation_id="tournaments_tiebreaks_retrieve", responses=answers({200: TiebreaksSerializer})
    )
    def get(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Each round's part in each of an entry's tie-breaks."""
        if entry_id not in self.standings.entries:
            raise NotFound(_("This tournament has no entry %(id)s."), id=entry_id)
        row = self.standings.workings(entry_id)
        return Response(representation.describe_workings(self.standings, row))


class CrosstableView(ComputedView):
    @extend_schema(responses=answers({200: CrosstableSerializer}))
    def get(self, request: Request, tournament_id: str) -> Response:
        """Each entry's result in each round before any playoff."""
        return Response(representation.describe_crosstable(self.standings))


class BracketView(ComputedView):
    @extend_schema(responses=answers({200: BracketSerializer}))
    def get(self, request: Request, tournament_id: str) -> Response:
        """The bracket's slots. Until a league is over, only `seeded` says who would qualify."""
        return Response(representation.describe_bracket(self.standings))
