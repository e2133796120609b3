from django.urls import include, path

from scoring.api import club_rules, hands, matches

match = [
    path("", matches.MatchView.as_view(), name="match"),
    path("hands/", hands.HandsView.as_view(), name="hands"),
    path("hands/<int:number>/", hands.HandView.as_view(), name="hand"),
    path("end/", matches.EndView.as_view(), name="end"),
    path("reopen/", matches.ReopenView.as_view(), name="reopen"),
    path("result/", matches.ResultView.as_view(), name="result"),
    path("rematch/", matches.RematchView.as_view(), name="rematch"),
    path("restore/", matches.RestoreView.as_view(), name="restore"),
    path("history/", matches.HistoryView.as_view(), name="history"),
]

urlpatterns = [
    path("matches/", matches.MatchesView.as_view(), name="matches"),
    path("matches/<slug:match_id>/", include(match)),
    path("games/", matches.GamesView.as_view(), name="games"),
    path(
        "clubs/<slug:slug>/rules/<slug:game>/",
        club_rules.ClubRulesView.as_view(),
        name="club-rules",
    ),
    path("clubs/<slug:slug>/matches/", matches.ClubMatchesView.as_view(), name="club-matches"),
    path(
        "clubs/<slug:slug>/matches/deleted/",
        matches.ClubMatchesView.as_view(deleted=True),
        name="deleted-matches",
    ),
]
