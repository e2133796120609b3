from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import PAGING, ApiView, answers, page_of
from clubs.models import Role
from core.web.addresses import absolute_url
from tournaments import selectors, services
from tournaments.access import tournament_to_run
from tournaments.api.answers import (
    HistoryLineSerializer,
    SuggestionSerializer,
    TournamentSerializer,
)
from tournaments.api.base import TournamentApiView
from tournaments.api.requests import (
    NewTournamentSerializer,
    SuggestionQuerySerializer,
    TournamentEditSerializer,
)
from tournaments.models import Tournament
from tournaments.pairing import suggest, total_rounds
from tournaments.representation import describe_tournament

TOURNAMENT = answers({200: TournamentSerializer})


def _in_full(tournament: Tournament, *, insider: bool, origin: str) -> dict[str, Any]:
    return describe_tournament(tournament, insider=insider, origin=origin) | {
        "planned_rounds": selectors.planned_rounds_of(tournament),
        "places_left": selectors.places_left(tournament),
    }


class ClubTournamentsView(ApiView):
    @extend_schema(parameters=PAGING, responses=answers({200: page_of(TournamentSerializer)}))
    def get(self, request: Request, slug: str) -> Response:
        """A club's tournaments, newest first."""
        club = club_for(self.actor, slug)
        insider, origin = self.actor.has_role(club), absolute_url(request, "")
        return self.listing(
            selectors.tournaments_of(club),
            lambda each: describe_tournament(each, insider=insider, origin=origin),
        )

    @extend_schema(request=NewTournamentSerializer, responses=answers({201: TournamentSerializer}))
    def post(self, request: Request, slug: str) -> Response:
        """Create a tournament. Its house rules start from the club's."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        with timezone.override(club.zone):
            options = self.body(NewTournamentSerializer)
        made = services.create_tournament(club=club, by=self.actor, **options)
        return Response(_in_full(made, insider=True, origin=absolute_url(request, "")), status=201)


class TournamentView(TournamentApiView):
    @extend_schema(responses=TOURNAMENT)
    def get(self, request: Request, tournament_id: str) -> Response:
        return Response(_in_full(self.tournament, insider=self.insider, origin=self.origin))

    @extend_schema(request=TournamentEditSerializer, responses=TOURNAMENT)
    def patch(self, request: Request, tournament_id: str) -> Response:
        """Change settings. One that the rounds so far have fixed is 409."""
        tournament = self.to_run()
        with timezone.override(tournament.club.zone):
            options = self.body(TournamentEditSerializer)
        edited = services.edit_tournament(tournament=tournament, by=self.actor, **options)
        return Response(_in_full(edited, insider=True, origin=self.origin))

    @extend_schema(responses=answers({204: None}))
    def delete(self, request: Request, tournament_id: str) -> Response:
        """Delete it for good, with its entries, rounds, matches and history."""
        services.delete_tournament(tournament=self.to_run(), by=self.actor)
        return Response(status=204)


class TournamentHistoryView(ApiView):
    @extend_schema(parameters=PAGING, responses=answers({200: page_of(HistoryLineSerializer)}))
    def get(self, request: Request, tournament_id: str) -> Response:
        """Who did what, newest first. For organisers, since it tells of drafts."""
        tournament = tournament_to_run(self.actor, tournament_id)
        chronicle = selectors.Chronicle(tournament)
        return self.listing(selectors.history_of(tournament), chronicle.describe)


class SuggestionView(ApiView):
    @extend_schema(
        parameters=[SuggestionQuerySerializer], responses=answers({200: SuggestionSerializer})
    )
    def get(self, request: Request) -> Response:
        """The format that gives a field the most play in the hours that it has."""
        asked = self.query(SuggestionQuerySerializer)
        size, hours = asked.pop("size"), float(asked.pop("hours"))
        plan = suggest(size, hours, **asked)
        named = {name: getattr(plan, name) for name in ("format", "rounds", "legs", "playoff")}
        return Response(named | {"total_rounds": total_rounds(plan, size)})
