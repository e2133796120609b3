"""The organiser's rulings: reading them, making them and taking them back."""

from collections.abc import Sequence
from functools import partial

from rest_framework.decorators import action

from core.api.operations import operation
from tournaments import selectors, services
from tournaments.api.base import PartViewSet, TournamentView, TournamentViewSet
from tournaments.api.serializers.rulings import (
    ReturnSerializer,
    RulingSerializer,
    TieOrderSerializer,
    TieSerializer,
)
from tournaments.models import Ruling
from tournaments.pairing import Tie, ties
from tournaments.selectors.events import load_event
from tournaments.selectors.rulings import Ruled, rulings_of


class _RulingsView(TournamentView):
    serializer_class = RulingSerializer

    def rulings(self) -> list[Ruled]:
        entries = selectors.listed_entries(self.tournament, insider=self.insider)
        event = partial(load_event, self.tournament)
        return rulings_of(self.tournament, event, entries, insider=self.insider)

    def shown(self, ruling: Ruling) -> Ruled:
        return next(each for each in self.rulings() if each.id == ruling.pk)


class RulingsViewSet(_RulingsView, PartViewSet):
    """The organiser's rulings, oldest first."""

    lookup_url_kwarg = "ruling_id"

    @operation(many=True)
    def list(self) -> Sequence[Ruled]:
        return self.rulings()

    @operation(query=ReturnSerializer, status=204)
    def destroy(self) -> None:
        """Take a ruling back. An entry that it withdrew comes back."""
        tournament, pk = self.to_run(), self.kwargs["ruling_id"]
        services.take_back_ruling(
            tournament=tournament, ruling_id=pk, by=self.actor, **self.query()
        )


class TiesViewSet(_RulingsView, TournamentViewSet):
    @action(["GET"], detail=True, url_path="standings/ties")
    @operation(answer=TieSerializer, many=True)
    def ties(self) -> Sequence[Tie]:
        """Who is level after every tie-break, leaving rulings aside."""
        event = load_event(self.tournament)
        return ties(event) if event.rounds else []

    @action(["POST"], detail=True, url_path="standings/order")
    @operation(body=TieOrderSerializer)
    def order(self) -> Ruled:
        """Settle a tie. The ruling lapses if the entries stop being level."""
        tournament = self.to_run()
        return self.shown(services.settle_tie(tournament=tournament, by=self.actor, **self.body()))
