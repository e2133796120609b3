"""Pairing, publishing and reading rounds."""

from collections.abc import Sequence

from django.utils import timezone
from rest_framework.decorators import action

from clubs.access import require_role
from clubs.models import Role
from core.api.operations import operation
from core.api.shapes import Json
from core.api.views import Pages
from scoring.protocols import Write
from scoring.rules import Score
from tournaments import selectors, services
from tournaments.access import is_organiser, round_to_watch
from tournaments.api.base import PartViewSet
from tournaments.api.serializers.rounds import (
    AppointmentSerializer,
    MoveSerializer,
    NewRoundSerializer,
    PairingSerializer,
    RoundSerializer,
    SlipSerializer,
    SwapSerializer,
    TakeBackSerializer,
    WhoseSerializer,
)
from tournaments.models import Round
from tournaments.selectors import RoundView, Table
from tournaments.selectors.summaries import RoundSummary, round_summaries, round_summary
from tournaments.services.fixtures import table_in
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

    def find_table(self) -> Table:
        round_ = round_to_watch(self.actor, self.tournament, self.number)
        pairing = table_in(round_, self.kwargs["table"], self.query().get("entry"))
        return next(each for each in self.with_tables(round_).tables if each.pairing == pairing)

    def appointment(self) -> Json:
        with timezone.override(self.to_run().club.zone):
            return self.body()

    @operation(many=True)
    def list(self) -> Sequence[RoundSummary]:
        """Every published round, and for an organiser the draft."""
        views = round_summaries(self.tournament, insider=self.insider)
        if is_organiser(self.actor, self.tournament):
            views += map(round_summary, filter(None, [selectors.draft_round(self.tournament)]))
        return views

    @operation(body=NewRoundSerializer, status=201)
    def create(self) -> RoundView:
        """Pair and publish the next round. 409 while a result is missing, or none is left.

        With fixtures it publishes every round, and answers with the first.
        """
        tournament, body = self.to_run(), self.body()
        if "pairings" in body:
            body["pairings"] = [Pairing(each["a"], each["b"]) for each in body["pairings"]]
        body["byes"] = [Bye(each["entry"], ByeKind(each["kind"])) for each in body.get("byes", ())]
        return self.with_tables(services.pair_round(tournament=tournament, by=self.actor, **body))

    @operation()
    def retrieve(self) -> RoundView:
        """A round's tables with their live scores. Only organisers can find a draft."""
        return self.with_tables(round_to_watch(self.actor, self.tournament, self.number))

    @operation(body=AppointmentSerializer)
    def partial_update(self) -> RoundView:
        """Move a round. A table that has a date or a venue of its own keeps it."""
        round_ = services.schedule_round(
            tournament=self.tournament, number=self.number, by=self.actor, **self.appointment()
        )
        return self.with_tables(round_)

    @action(["GET"], detail=True, url_path="tables/<int:table>")
    @operation(query=WhoseSerializer, answer=PairingSerializer)
    def table(self) -> Table:
        """One table of a round."""
        return self.find_table()

    @table.mapping.patch
    @operation(body=AppointmentSerializer, query=WhoseSerializer, answer=PairingSerializer)
    def schedule_table(self) -> Table:
        """Move one fixture. Null gives it back its round's date or venue."""
        changes, pk = self.appointment(), self.find_table().pairing.pk
        services.schedule_table(tournament=self.tournament, pairing_id=pk, by=self.actor, **changes)
        return self.find_table()

    @action(["POST"], detail=True, url_path="tables/<int:table>/series")
    @operation(body=SlipSerializer, query=WhoseSerializer, answer=PairingSerializer)
    def series(self) -> Table:
        """Enter or correct a table's matches from the first, all or none."""
        require_role(self.actor, self.tournament.club, Role.SCORER)
        body = self.body()
        services.enter_series(
            tournament=self.tournament,
            pairing_id=self.find_table().pairing.pk,
            lines=[
                services.SlipLine(Score(**line.pop("totals")), **line) for line in body["results"]
            ],
            write=Write(self.actor, void_later=body.get("void_later", False)),
        )
        return self.find_table()

    @operation(query=TakeBackSerializer, status=204)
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
    @operation(body=SwapSerializer)
    def swap(self) -> RoundView:
        """Let two entries of the draft change places."""
        round_ = services.swap_entries(
            tournament=self.to_run(), number=self.number, by=self.actor, **self.body()
        )
        return self.with_tables(round_)

    @action(["POST"], detail=True)
    @operation(body=MoveSerializer)
    def move(self) -> RoundView:
        """Send an entry's match to another table."""
        round_ = services.move_table(
            tournament=self.to_run(), number=self.number, by=self.actor, **self.body()
        )
        return self.with_tables(round_)
