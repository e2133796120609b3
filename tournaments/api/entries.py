"""The field as a whole."""

from dataclasses import asdict

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import PAGING, answers, page_of
from clubs.api.files import UPLOAD, ImportQuerySerializer, ImportView
from tournaments import selectors, services
from tournaments.access import cards_held
from tournaments.api.answers import EntriesImportedSerializer, EntrySerializer
from tournaments.api.base import TournamentApiView
from tournaments.api.requests import (
    NewEntrySerializer,
    RegistrationSerializer,
    SeedingSerializer,
    TeamDrawSerializer,
)
from tournaments.models import FIELD
from tournaments.representation import describe_entry

ENTRIES = answers({200: page_of(EntrySerializer)})


class FieldView(TournamentApiView):
    def entries(self) -> Response:
        entries = selectors.entries_of(self.tournament)
        if not self.insider:
            own = cards_held(self.actor, self.tournament)
            entries = entries.filter(Q(status__in=FIELD) | Q(pk__in=own))
        return self.listing(entries, self.describe)


class EntriesView(FieldView):
    @extend_schema(operation_id="tournaments_entries_list", parameters=PAGING, responses=ENTRIES)
    def get(self, request: Request, tournament_id: str) -> Response:
        """The field, by seed. Members also see those who have no place yet."""
        return self.entries()

    @extend_schema(request=NewEntrySerializer, responses=answers({201: EntrySerializer}))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Add an entry. After round 1 it is absent from the rounds that it missed."""
        tournament = self.to_run()
        body = self.body(NewEntrySerializer)
        return self.answer(services.add_entry(tournament=tournament, by=self.actor, **body), 201)


class RegisterView(TournamentApiView):
    @extend_schema(request=RegistrationSerializer, responses=answers({201: EntrySerializer}))
    def post(self, request: Request, tournament_id: str) -> Response:
        """Register a team, or one player who wants a partner. It needs no credentials."""
        tournament = self.tournament
        body = self.body(RegistrationSerializer)
        entry = services.register(tournament=tournament, by=self.actor, **body)
        described = describe_entry(entry, insider=self.insider, with_key=True, origin=self.origin)
        return Response(described, status=201)


class EntriesImportView(TournamentApiView, ImportView):
    @extend_schema(
        request=UPLOAD,
        parameters=[ImportQuerySerializer],
        responses=answers({200: EntriesImportedSerializer}),
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Import a spreadsheet or a pasted list, all or nothing. Nobody is added twice."""
        report = services.import_entries(
            tournament=self.to_run(),
            source=self.upload(),
            by=self.actor,
            **self.query(ImportQuerySerializer),
        )
        return Response({"added": len(report.new), **asdict(report)})


class SeedingView(FieldView):
    @extend_schema(request=SeedingSerializer, responses=ENTRIES)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Seed the field by a `method`, or in the `order` given."""
        tournament = self.to_run()
        services.seed_entries(tournament=tournament, by=self.actor, **self.body(SeedingSerializer))
        return self.entries()


class TeamDrawView(FieldView):
    @extend_schema(request=TeamDrawSerializer, responses=ENTRIES)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Draw the players who came alone into teams."""
        tournament = self.to_run()
        services.draw_teams(tournament=tournament, by=self.actor, **self.body(TeamDrawSerializer))
        return self.entries()


class CheckInEveryoneView(FieldView):
    @extend_schema(operation_id="tournaments_check_in_everyone", request=None, responses=ENTRIES)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Check in every entry that has a place."""
        services.check_in_everyone(tournament=self.to_run(), by=self.actor)
        return self.entries()
