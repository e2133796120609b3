"""The clock, announcements, and the tables' word on their results."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import PAGING, answers, page_of
from scoring.api.base import MatchApiView
from scoring.api.matches import bare_write
from tournaments import services
from tournaments.api.answers import AnnouncementSerializer, ClockSerializer
from tournaments.api.base import TournamentApiView
from tournaments.api.requests import LengthSerializer, NewAnnouncementSerializer
from tournaments.representation import describe_announcement, describe_clock

CLOCK = answers({200: ClockSerializer})


class ClockView(TournamentApiView):
    @extend_schema(responses=CLOCK)
    def get(self, request: Request, tournament_id: str) -> Response:
        """The latest round's clock."""
        rounds = self.tournament.rounds.filter(number=self.tournament.current_round)
        return Response(describe_clock(rounds.first()))

    @extend_schema(responses=CLOCK)
    def delete(self, request: Request, tournament_id: str) -> Response:
        """Play this round out with no limit."""
        return Response(
            describe_clock(services.stop_clock(tournament=self.to_run(), by=self.actor))
        )


class StartClockView(TournamentApiView):
    @extend_schema(request=LengthSerializer, responses=CLOCK)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Set the clock going. Without a length it resumes, or takes `round_minutes`."""
        tournament = self.to_run()
        body = self.body(LengthSerializer)
        round_ = services.start_clock(tournament=tournament, by=self.actor, **body)
        return Response(describe_clock(round_))


class PauseClockView(TournamentApiView):
    @extend_schema(request=None, responses=CLOCK)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Pause the clock."""
        round_ = services.pause_clock(tournament=self.to_run(), by=self.actor)
        return Response(describe_clock(round_))


class AddTimeView(TournamentApiView):
    @extend_schema(request=LengthSerializer, responses=CLOCK)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Add time. After zero, the tables that have not finished play on."""
        tournament = self.to_run()
        body = {"minutes": 0} | self.body(LengthSerializer)
        round_ = services.add_time(tournament=tournament, by=self.actor, **body)
        return Response(describe_clock(round_))


class AnnouncementsView(TournamentApiView):
    @extend_schema(parameters=PAGING, responses=answers({200: page_of(AnnouncementSerializer)}))
    def get(self, request: Request, tournament_id: str) -> Response:
        """What the desk is telling the room, newest first."""
        return self.listing(self.tournament.announcements.all(), describe_announcement)

    @extend_schema(
        request=NewAnnouncementSerializer, responses=answers({201: AnnouncementSerializer})
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Tell the room something."""
        tournament = self.to_run()
        body = self.body(NewAnnouncementSerializer)
        made = services.announce(tournament=tournament, by=self.actor, **body)
        return Response(describe_announcement(made), status=201)


class AnnouncementView(TournamentApiView):
    @extend_schema(responses=answers({204: None}))
    def delete(self, request: Request, tournament_id: str, announcement_id: int) -> Response:
        """Take an announcement down."""
        services.remove_announcement(
            tournament=self.to_run(), announcement_id=announcement_id, by=self.actor
        )
        return Response(status=204)


class ConfirmView(MatchApiView):
    @bare_write
    def post(self, request: Request, match_id: str) -> Response:
        """Agree to a tournament match's result, with an entry's key or as an organiser."""
        return self.answer(services.confirm_result(match_id=match_id, write=self.write()))


class DisputeView(MatchApiView):
    @bare_write
    def post(self, request: Request, match_id: str) -> Response:
        """Dispute a tournament match's result. It does not count until that is settled."""
        return self.answer(services.dispute_result(match_id=match_id, write=self.write()))
