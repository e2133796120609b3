"""A tournament and its settings, its history, and the way in for a team."""

from dataclasses import asdict
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.response import Response

from clubs.api.base import ApiView, ClubViewSet
from clubs.models import Role
from core.api.operations import operation
from core.api.shapes import Json
from core.errors import Forbidden
from scoring.rules import rules_asked
from tournaments import selectors, services
from tournaments.access import cards_held
from tournaments.api.base import TournamentView, TournamentViewSet
from tournaments.api.serializers.cards import TeamCardSerializer
from tournaments.api.serializers.entries import EntrySerializer, RegistrationSerializer
from tournaments.api.serializers.tournaments import (
    CopySerializer,
    HistoryLineSerializer,
    NewTournamentSerializer,
    SuggestionQuerySerializer,
    SuggestionSerializer,
    TournamentEditSerializer,
    TournamentSerializer,
)
from tournaments.models import Tournament
from tournaments.pairing import Format, Settings, playing_minutes, suggest, total_rounds


def _without_preset(body: Json, game: str = "") -> Json:
    """The services know only rules."""
    if "preset" in body:
        body["rules"] = rules_asked(body.get("game") or game, body)
        del body["preset"]
    return body


class ClubTournamentsViewSet(ListModelMixin, ClubViewSet):
    """A club's tournaments, newest first."""

    serializer_class = TournamentSerializer

    def get_queryset(self) -> QuerySet[Tournament]:
        return selectors.tournaments_of(self.club)

    @operation(body=NewTournamentSerializer, status=201)
    def create(self) -> Response:
        """Create a tournament. Its house rules start from the club's."""
        club = self.club_for(Role.ORGANISER)
        with timezone.override(club.zone):
            options = _without_preset(self.body())
        made = services.create_tournament(club=club, by=self.actor, **options)
        return self.answer(made, in_full=True)


class TournamentsViewSet(RetrieveModelMixin, TournamentViewSet):
    serializer_class = TournamentSerializer

    def get_object(self) -> Tournament:
        return self.tournament

    def get_serializer_context(self) -> Json:
        return super().get_serializer_context() | {"in_full": True}

    @operation(body=TournamentEditSerializer)
    def partial_update(self) -> Tournament:
        """Change settings. One that the rounds so far have fixed is 409."""
        tournament = self.to_run()
        with timezone.override(tournament.club.zone):
            options = _without_preset(self.body(), tournament.game)
        return services.edit_tournament(tournament=tournament, by=self.actor, **options)

    @operation(status=204)
    def destroy(self) -> None:
        """Delete it for good, with its entries, rounds, matches and history."""
        services.delete_tournament(tournament=self.to_run(), by=self.actor)

    @action(["POST"], detail=True)
    @operation(body=CopySerializer, status=201)
    def copy(self) -> Tournament:
        """The next season: the same settings and entries, with promotion and relegation."""
        tournament = self.to_run()
        with timezone.override(tournament.club.zone):
            body = self.body()
        return services.copy_tournament(tournament=tournament, by=self.actor, **body)

    @action(["GET"], detail=True)
    @operation(answer=HistoryLineSerializer, many=True)
    def history(self) -> Response:
        """Who did what, newest first. For organisers, since it tells of drafts."""
        chronicle = selectors.Chronicle(self.to_run())
        lines = selectors.history_of(self.tournament)
        return self.listing(lines, lambda page: map(chronicle.describe, page))

    @action(["GET"], detail=True)
    @operation(answer=TeamCardSerializer)
    def card(self) -> selectors.Card:
        """What the entry whose key is sent should do now."""
        entry = cards_held(self.actor, self.tournament).first()
        if entry is None:
            raise Forbidden(_("Send an entry's key to read its card."))
        return selectors.card_of(entry)


class RegisterView(TournamentView):
    @operation(body=RegistrationSerializer, answer=EntrySerializer, status=201)
    def post(self) -> Response:
        """Register a team, or one player who wants a partner. It needs no credentials."""
        entry = services.register(tournament=self.tournament, by=self.actor, **self.body())
        return self.answer(entry, with_key=True)


class SuggestionView(ApiView):
    @operation(query=SuggestionQuerySerializer, answer=SuggestionSerializer)
    def get(self) -> Json:
        """The format that gives a field the most play in the hours that it has."""
        asked = self.query()
        size, hours = asked.pop("size"), float(asked.pop("hours"))
        first = asked.pop("best_of")
        playoff = asked.pop("playoff_best_of", first)
        final = asked.pop("final_best_of", playoff)
        series = Settings(Format.SWISS, best_of=first, playoff_best_of=playoff, final_best_of=final)
        plan = suggest(size, hours, series=series, **asked)
        length = playing_minutes(plan, size, asked["round_minutes"], asked.get("tables"))
        over = {"minutes_over": ceil(length - hours * 60)} if length > hours * 60 else {}
        return asdict(plan) | {"total_rounds": total_rounds(plan, size)} | over
