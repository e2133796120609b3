from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import answers, page_of
from tournaments import selectors, services
from tournaments.access import is_organiser, round_to_watch
from tournaments.api import requests
from tournaments.api.answers import RoundSerializer
from tournaments.api.base import TournamentApiView
from tournaments.models import Round
from tournaments.representation import describe_round
from tournaments.tiebreaks import Bye, ByeKind, Pairing

ROUND = answers({200: RoundSerializer})


class RoundApiView(TournamentApiView):
    def show(self, round_: Round, status: int = 200) -> Response:
        view = selectors.round_view(round_, insider=self.insider)
        return Response(describe_round(view), status=status)


class RoundsView(RoundApiView):
    @extend_schema(
        operation_id="tournaments_rounds_list", responses=answers({200: page_of(RoundSerializer)})
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """Every published round, and for an organiser the draft."""
        views = selectors.round_views(self.tournament, insider=self.insider)
        if is_organiser(self.actor, self.tournament):
            views += filter(None, [selectors.draft_round(self.tournament)])
        return Response({"results": [describe_round(view) for view in views], "next": None})

    @extend_schema(request=requests.NewRoundSerializer, responses=answers({201: RoundSerializer}))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Pair and publish the next round. 409 while a result is missing, or none is left."""
        tournament = self.to_run()
        body = self.body(requests.NewRoundSerializer)
        if "pairings" in body:
            body["pairings"] = [Pairing(each["a"], each["b"]) for each in body["pairings"]]
        body["byes"] = [Bye(each["entry"], ByeKind(each["kind"])) for each in body.get("byes", ())]
        return self.show(services.pair_round(tournament=tournament, by=self.actor, **body), 201)


class RoundView(RoundApiView):
    @extend_schema(responses=ROUND)
    def get(self, request: Request, tournament_id: str, number: int) -> Response:
        """A round's tables with their live scores. Only organisers can find a draft."""
        return self.show(round_to_watch(self.actor, self.tournament, number))

    @extend_schema(parameters=[requests.TakeBackSerializer], responses=answers({204: None}))
    def delete(self, request: Request, tournament_id: str, number: int) -> Response:
        """Discard a draft, or take back the latest round while it has no scores."""
        tournament = self.to_run()
        query = self.query(requests.TakeBackSerializer)
        services.take_back_round(tournament=tournament, number=number, by=self.actor, **query)
        return Response(status=204)


class PublishView(RoundApiView):
    @extend_schema(request=None, responses=ROUND)
    def post(self, request: Request, tournament_id: str, number: int) -> Response:
        """Publish the draft."""
        tournament = self.to_run()
        return self.show(
            services.publish_round(tournament=tournament, number=number, by=self.actor)
        )


class SwapView(RoundApiView):
    @extend_schema(request=requests.SwapSerializer, responses=ROUND)
    def post(self, request: Request, tournament_id: str, number: int) -> Response:
        """Let two entries of the draft change places."""
        tournament = self.to_run()
        body = self.body(requests.SwapSerializer)
        return self.show(
            services.swap_entries(tournament=tournament, number=number, by=self.actor, **body)
        )


class MoveView(RoundApiView):
    @extend_schema(request=requests.MoveSerializer, responses=ROUND)
    def post(self, request: Request, tournament_id: str, number: int) -> Response:
        """Send an entry's match to another table."""
        tournament = self.to_run()
        body = self.body(requests.MoveSerializer)
        return self.show(
            services.move_table(tournament=tournament, number=number, by=self.actor, **body)
        )
