from django.urls import URLPattern, URLResolver, include, path

from clubs.views.sharing import picture_url, sharing_urls
from tournaments.views.public import calendar, clock, club, pages, printing, sharing

paper = [
    path("", printing.index, name="tournament-print"),
    path("cards/", printing.cards, name="tournament-print-cards"),
    path("door/", printing.door, name="tournament-print-door"),
    path("pairings/", printing.pairings, name="tournament-print-pairings"),
    path("fixtures/", printing.fixtures, name="tournament-print-fixtures"),
    path("sheets/", printing.sheets, name="tournament-print-sheets"),
    path("standings/", printing.standings, name="tournament-print-standings"),
    path("bracket/", printing.bracket, name="tournament-print-bracket"),
]

tournament: list[URLPattern | URLResolver] = [
    path("", pages.results, {"tab": "standings"}, name="tournament"),
    path("standings/", pages.results, {"tab": "standings"}, name="tournament-standings"),
    path("standings/<int:entry_id>/", pages.workings, name="tournament-entry"),
    path(
        "standings/<int:entry_id>/workings/",
        pages.workings,
        {"whole_page": False},
        name="tournament-workings",
    ),
    path("pairings/", pages.pairings, name="tournament-pairings"),
    path("rounds/<int:number>/", pages.pairings, name="tournament-round"),
    path("fixtures/", pages.results, {"tab": "fixtures"}, name="tournament-fixtures"),
    path("crosstable/", pages.results, {"tab": "crosstable"}, name="tournament-crosstable"),
    path("bracket/", pages.results, {"tab": "bracket"}, name="tournament-bracket"),
    path("projector/", pages.projector, name="tournament-projector"),
    path("tables/<int:table>/scoreboard/", sharing.scoreboard, name="table-scoreboard"),
    path("calendar/", calendar.subscribe, name="tournament-calendar"),
    path("share/", pages.share, name="tournament-share"),
    picture_url(sharing.standings, "tournament"),
    path("pairings/", include(sharing_urls(sharing.pairings, "tournament-pairings"))),
    path("rounds/<int:number>/", include(sharing_urls(sharing.pairings, "tournament-round"))),
    path("export/<slug:table>.<slug:kind>", printing.save, name="tournament-export"),
]

urlpatterns = [
    path("t/<slug:tournament_id>/", include(tournament)),
    path("t/<slug:tournament_id>/print/", include(paper)),
    path("c/<slug:slug>/tournaments/", club.club_tournaments, name="club-tournaments"),
    path("time/", clock.server_time, name="server-time"),
]
