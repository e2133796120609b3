from django.urls import URLPattern, URLResolver, include, path

from rankings.api import history, leaderboards, night, players, seasons
from rankings.presenters.exports import EXPORTS

player = [
    path("", players.PlayerView.as_view(), name="player-rating"),
    path("matches/", players.PlayerMatchesView.as_view(), name="player-matches"),
    path("records/", players.PlayerRecordsView.as_view(), name="player-records"),
]

club: list[URLPattern | URLResolver] = [
    path("night/", night.NightView.as_view(), name="night"),
    path("rankings/", leaderboards.PlayerRankingsView.as_view(), name="rankings"),
    path("rankings/teams/", leaderboards.TeamRankingsView.as_view(), name="team-rankings"),
    path("rankings/players/<int:player_id>/", include(player)),
    path("forecast/", leaderboards.ForecastView.as_view(), name="forecast"),
    path("partnerships/", leaderboards.PartnershipsView.as_view(), name="partnerships"),
    path("seasons/", seasons.SeasonsView.as_view(), name="seasons"),
    path("seasons/<int:season_id>/", seasons.SeasonView.as_view(), name="season"),
    path("seasons/<int:season_id>/league/", seasons.LeagueView.as_view(), name="league"),
    path("results/import/", history.ResultsImportView.as_view(), name="results-import"),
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
