"""The clock, announcements, and the tables' word on their results."""

from collections.abc import Sequence

from rest_framework.decorators import action
from rest_framework.response import Response

from core.api.operations import operation
from scoring.api.base import MatchViewSet
from scoring.api.serializers import ConditionsSerializer
from scoring.services import decide_held_hands
from tournaments import services
from tournaments.access import is_insider
from tournaments.api.base import PartViewSet, TournamentViewSet
from tournaments.api.serializers.room import (
    AnnouncementSerializer,
    ClockSerializer,
    LateHandsSerializer,
    LengthSerializer,
    NewAnnouncementSerializer,
)
from tournaments.models import Announcement, Round
from tournaments.selectors.announcements import announcements_of


class ClockViewSet(TournamentViewSet):
    serializer_class = ClockSerializer

    @action(["GET"], detail=True)
    @operation()
    def clock(self) -> Round:
        """The latest round's clock."""
        rounds = self.tournament.rounds.filter(number=self.tournament.current_round)
        return rounds.first() or Round()

    @clock.mapping.delete
    @operation()
    def stop(self) -> Round:
        """Play this round out with no limit."""
        return services.stop_clock(tournament=self.to_run(), by=self.actor)

    @action(["POST"], detail=True, url_path="clock/start")
    @operation(body=LengthSerializer)
    def start(self) -> Round:
        """Set the clock going. Without a length it resumes, or takes `round_minutes`."""
        return services.start_clock(tournament=self.to_run(), by=self.actor, **self.body())

    @action(["POST"], detail=True, url_path="clock/pause")
    @operation()
    def pause(self) -> Round:
        """Pause the clock."""
        return services.pause_clock(tournament=self.to_run(), by=self.actor)

    @action(["POST"], detail=True, url_path="clock/add")
    @operation(body=LengthSerializer)
    def add(self) -> Round:
        """Add time. After zero, the tables that have not finished play on."""
        tournament = self.to_run()
        length = {"minutes": 0} | self.body()
        return services.add_time(tournament=tournament, by=self.actor, **length)


class AnnouncementsViewSet(PartViewSet):
    """What the desk is telling the room, newest first."""

    serializer_class = AnnouncementSerializer
    lookup_url_kwarg = "announcement_id"

    @operation(many=True)
    def list(self) -> Sequence[Announcement]:
        return announcements_of(self.tournament, insider=is_insider(self.actor, self.tournament))

    @operation(body=NewAnnouncementSerializer, status=201)
    def create(self) -> Announcement:
        """Tell the room something."""
        return services.announce(tournament=self.to_run(), by=self.actor, **self.body())

    @operation(status=204)
    def destroy(self) -> None:
        """Take an announcement down."""
        pk = self.kwargs["announcement_id"]
        services.remove_announcement(tournament=self.to_run(), announcement_id=pk, by=self.actor)


class ResultsViewSet(MatchViewSet):
    @action(["POST"], detail=True)
    @operation(query=ConditionsSerializer)
    def confirm(self) -> Response:
        """Agree to a tournament match's result, with an entry's key or as an organiser."""
        return self.written(services.confirm_result(match_id=self.match_id, write=self.write()))

    @action(["POST"], detail=True)
    @operation(query=ConditionsSerializer)
    def dispute(self) -> Response:
        """Dispute a tournament match's result. It does not count until that is settled."""
        return self.written(services.dispute_result(match_id=self.match_id, write=self.write()))

    @action(["POST"], detail=True, url_path="late-hands")
    @operation(body=LateHandsSerializer, query=ConditionsSerializer)
    def late_hands(self) -> Response:
        """For an organiser: decide on the match's `held_hands`."""
        body = self.body()
        count, write = body["decision"] == "count", self.write(body)
        return self.written(decide_held_hands(match_id=self.match_id, count=count, write=write))
