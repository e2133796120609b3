"""Pairing, publishing and reading rounds."""

from collections.abc import Sequence

from rest_framework.decorators import action

from core.api.operations import operation
from core.api.views import Pages
from tournaments import selectors, services
from tournaments.access import is_organiser, round_to_watch
from tournaments.api import requests
from tournaments.api.answers import RoundSerializer
from tournaments.api.base import PartViewSet
from tournaments.models import Round
from tournaments.selectors import RoundView
from tournaments.tiebreaks import Bye, ByeKind, Pairing


class EveryRound(Pages):
    default_limit = max_limit = 2**15  # more than a round's number can be


class RoundsViewSet(PartViewSet):
    serializer_class = RoundSerializer
    pagination_class = EveryRound
    lookup_url_kwarg = "number"

    @property
    def number(self) -> int:
        return int(self.kwargs["number"])

    def with_tables(self, round_: Round) -> RoundView:
        return selectors.round_view(round_, insider=self.insider)

    @operation(many=True)
    def list(self) -> Sequence[RoundView]:
        """Every published round, and for an organiser the draft."""
        views = selectors.round_views(self.tournament, insider=self.insider)
        if is_organiser(self.actor, self.tournament):
            views += filter(None, [selectors.draft_round(self.tournament)])
        return views

    @operation(body=requests.NewRoundSerializer, status=201)
    def create(self) -> RoundView:
        """Pair and publish the next round. 409 while a result is missing, or none is left."""
        tournament, body = self.to_run(), self.body()
        if "pairings" in body:
            body["pairings"] = [Pairing(each["a"], each["b"]) for each in body["pairings"]]
        body["byes"] = [Bye(each["entry"], ByeKind(each["kind"])) for each in body.get("byes", ())]
        return self.with_tables(services.pair_round(tournament=tournament, by=self.actor, **body))

    @operation()
    def retrieve(self) -> RoundView:
        """A round's tables with their live scores. Only organisers can find a draft."""
        return self.with_tables(round_to_watch(self.actor, self.tournament, self.number))

    @operation(query=requests.TakeBackSerializer, status=204)
    def destroy(self) -> None:
        """Discard a draft, or take back the latest round while it has no scores."""
        services.take_back_round(
            tournament=self.to_run(), number=self.number, by=self.actor, **self.query()
        )

    @action(["POST"], detail=True)
    @operation()
    def publish(self) -> RoundView:
        """Publish the draft."""
        round_ = services.publish_round(tournament=self.to_run(), number=self.number, by=self.actor)
        return self.with_tables(round_)

    @action(["POST"], detail=True)
    @operation(body=requests.SwapSerializer)
    def swap(self) -> RoundView:
        """Let two entries of the draft change places."""
        round_ = services.swap_entries(
            tournament=self.to_run(), number=self.number, by=self.actor, **self.body()
        )
        return self.with_tables(round_)

    @action(["POST"], detail=True)
    @operation(body=requests.MoveSerializer)
    def move(self) -> RoundView:
        """Send an entry's match to another table."""
        round_ = services.move_table(
            tournament=self.to_run(), number=self.number, by=self.actor, **self.body()
        )
        return self.with_tables(round_)
