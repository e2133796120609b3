"""The tables that Celery computes."""

from django.utils.translation import gettext as _
from rest_framework.decorators import action
from rest_framework.response import Response

from core.api.operations import operation
from core.errors import NotFound
from tournaments.api.base import TournamentViewSet
from tournaments.api.serializers.standings import (
    BracketSerializer,
    CrosstableSerializer,
    StandingsSerializer,
    TiebreaksSerializer,
)
from tournaments.selectors import Standings, standings_of


class StandingsViewSet(TournamentViewSet):
    def get_object(self) -> Standings:
        return standings_of(self.tournament, insider=self.insider)

    @action(["GET"], detail=True)
    @operation(answer=StandingsSerializer)
    def standings(self) -> Standings:
        """Best first. Where there is a bracket, `rank` is the place reached in it."""
        return self.get_object()

    @action(["GET"], detail=True, url_path="standings/<int:entry_id>")
    @operation(answer=TiebreaksSerializer, id="tournaments_tiebreaks_retrieve")
    def tiebreaks(self) -> Response:
        """Each round's part in each of an entry's tie-breaks."""
        standings, entry_id = self.get_object(), self.kwargs["entry_id"]
        if entry_id not in standings.entries:
            raise NotFound(_("This tournament has no entry %(id)s."), id=entry_id)
        return self.answer(standings, row=standings.workings(entry_id))

    @action(["GET"], detail=True)
    @operation(answer=CrosstableSerializer)
    def crosstable(self) -> Response:
        """Each entry's result in each round before any playoff."""
        standings = self.get_object()
        return self.answer(standings, entries=standings.entries)

    @action(["GET"], detail=True)
    @operation(answer=BracketSerializer)
    def bracket(self) -> Standings:
        """The bracket's slots. Until a league is over, only `seeded` says who would qualify."""
        return self.get_object()
