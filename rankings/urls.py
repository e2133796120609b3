from django.urls import URLPattern, URLResolver, include, path

from clubs.views.sharing import sharing_urls
from rankings.presenters.exports import EXPORTS
from rankings.views import (
    clubs,
    fair,
    history,
    imports,
    leaderboards,
    me,
    night,
    players,
    queue,
    seasons,
    sharing,
)

club: list[URLPattern | URLResolver] = [
    path("", clubs.home, name="club"),
    path("night/", night.latest, name="night"),
    path("night/", include(sharing_urls(sharing.tonight, "night"))),
    path("night/here/", queue.who_is_here, name="who-is-here"),
    path("night/start/", queue.start, name="next-table"),
    path("nights/", night.nights, name="nights"),
    path("nights/<slug:night_id>/", night.summary, name="night-summary"),
    path("nights/<slug:night_id>/", include(sharing_urls(sharing.night, "night-summary"))),
    path("results/", clubs.results, name="results"),
    path("results/import/", imports.import_results, name="results-import"),
    path("results/import/<slug:upload_id>/", imports.progress, name="results-upload"),
    path("results/import/<slug:upload_id>/undo/", imports.undo, name="results-undo"),
    path("rankings/", leaderboards.leaderboard, name="rankings"),
    path("rankings/teams/", leaderboards.leaderboard, {"teams": True}, name="team-rankings"),
    path("rankings/embedded/", leaderboards.embedded, name="rankings-embedded"),
    path("partnerships/", fair.partnerships, name="partnerships"),
    path("player/<int:pk>/", players.player, name="player"),
    path("player/<int:pk>/matches/", players.matches, name="player-matches"),
    path("player/<int:pk>/records/", players.records, name="player-records"),
    path("player/<int:pk>/me/", me.bookmark, name="player-bookmark"),
    path("player/<int:player_id>/", include(sharing_urls(sharing.player, "player"))),
    path("rankings/", include(sharing_urls(sharing.players, "rankings"))),
    path("rankings/teams/", include(sharing_urls(sharing.teams, "team-rankings"))),
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/new/", seasons.edit, name="season-new"),
    path("seasons/<int:pk>/", seasons.league, name="season"),
    path("seasons/<int:pk>/edit/", seasons.edit, name="season-edit"),
    path("seasons/<int:pk>/delete/", seasons.delete, name="season-delete"),
    path("exports/", history.exports, name="exports"),
    *(
        path(f"{table}.<slug:kind>", history.export, {"table": table}, name=f"{table}-export")
        for table in EXPORTS
    ),
]

urlpatterns = [
    path("clubs/", clubs.directory, name="directory"),
    path("ratings/", leaderboards.explained, name="ratings-explained"),
    path("c/<slug:slug>/", include(club)),
]
