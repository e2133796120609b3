from django.urls import include, path

from clubs.api.sharing import sharing_routes
from core.api.views import routes
from tournaments.api import (
    calendar,
    entries,
    exports,
    messages,
    room,
    rounds,
    rulings,
    standings,
    tournaments,
)
from tournaments.views.public import sharing

parts = [
    *routes("entries", entries.EntriesViewSet),
    *routes("rounds", rounds.RoundsViewSet),
    *routes("rulings", rulings.RulingsViewSet),
    *routes("announcements", room.AnnouncementsViewSet),
    path("register/", tournaments.RegisterView.as_view(), name="tournament-register"),
    *sharing_routes(sharing.standings),
    path("rounds/<int:number>/", include(sharing_routes(sharing.pairings))),
    path("calendar.ics", calendar.CalendarView.as_view(), name="tournament-calendar"),
    path("cards/", messages.CardMessagesView.as_view(), name="tournament-cards"),
    *exports.urlpatterns,
]

urlpatterns = [
    *routes(
        "tournaments", standings.StandingsViewSet, tournaments.TournamentsViewSet, room.ClockViewSet
    ),
    *routes("tournaments", rulings.TiesViewSet),
    *routes("matches", room.ResultsViewSet),
    path("tournaments/<slug:tournament_id>/", include(parts)),
    path("clubs/<slug:slug>/", include(routes("tournaments", tournaments.ClubTournamentsViewSet))),
    path("formats/suggestion/", tournaments.SuggestionView.as_view(), name="format-suggestion"),
]
