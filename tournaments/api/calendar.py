"""The feed that a calendar subscribes to."""

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s

from clubs.api.files import DownloadView
from core.api.operations import operation
from core.api.shapes import Shape
from core.web.languages import language_asked
from tournaments.access import entry_of
from tournaments.api.base import TournamentView
from tournaments.presenters.calendar import calendar_of
from tournaments.selectors.calendar_codes import tournament_by_calendar_code


class CalendarQuerySerializer(Shape):
    entry = s.IntegerField(required=False, help_text="Only this entry's fixtures.")
    lang = s.ChoiceField(list(dict(settings.LANGUAGES)), required=False)
    code = s.CharField(
        required=False, help_text="From the calendar's page. It opens a private club's feed."
    )


class CalendarView(DownloadView, TournamentView):
    @operation(
        query=CalendarQuerySerializer,
        also={(200, "text/calendar"): OpenApiTypes.STR},
        id="tournaments_calendar",
    )
    def get(self) -> HttpResponse:
        """An event for each dated fixture. One that is moved keeps its UID."""
        query = self.query()
        opened = tournament_by_calendar_code(self.kwargs["tournament_id"], query.get("code", ""))
        tournament = opened or self.tournament
        entry = entry_of(tournament, query["entry"]) if "entry" in query else None
        with translation.override(language_asked(self.request)):
            feed = calendar_of(tournament, entry, self.origin)
        return HttpResponse(feed, content_type="text/calendar; charset=utf-8")
