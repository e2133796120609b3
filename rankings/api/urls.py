from django.urls import URLPattern, URLResolver, include, path

from clubs.api.sharing import sharing_routes
from core.api.views import routes
from rankings.api import history, imports, leaderboards, night, players, queue, seasons
from rankings.api.serializers import BoardQuerySerializer
from rankings.presenters.exports import EXPORTS
from rankings.views import sharing

club: list[URLPattern | URLResolver] = [
    path("night/", night.NightView.as_view(), name="night"),
    path("night/", include(sharing_routes(sharing.tonight))),
    path("queue/", queue.QueueView.as_view(), name="queue"),
    path("queue/start/", queue.NextTableView.as_view(), name="next-table"),
    *routes("nights", night.NightsViewSet),
    path("nights/<slug:night_id>/", include(sharing_routes(sharing.night))),
    path("rankings/", leaderboards.PlayerRankingsView.as_view(), name="rankings"),
    path("rankings/teams/", leaderboards.TeamRankingsView.as_view(), name="team-rankings"),
    path("rankings/", include(routes("players", players.PlayersViewSet))),
    path("rankings/", include(sharing_routes(sharing.players, BoardQuerySerializer))),
    path("rankings/teams/", include(sharing_routes(sharing.teams, BoardQuerySerializer))),
    path(
        "rankings/players/<int:player_id>/",
        include(sharing_routes(sharing.player, BoardQuerySerializer)),
    ),
    path("forecast/", leaderboards.ForecastView.as_view(), name="forecast"),
    path("partnerships/", leaderboards.PartnershipsView.as_view(), name="partnerships"),
    *routes("seasons", seasons.SeasonsViewSet),
    path("results/import/", imports.ResultsImportView.as_view(), name="results-import"),
    path("results/", include(routes("imports", imports.ImportsViewSet))),
    *(
        path(f"{table}.{view.kind}", view.as_view(table=table), name=f"{table}-{view.kind}")
        for table in EXPORTS
        for view in (history.CsvExportView, history.XlsxExportView)
    ),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(club)),
    path("matches/<slug:match_id>/story/", leaderboards.StoryView.as_view(), name="match-story"),
]
