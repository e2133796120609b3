from django.urls import include, path

from clubs.api.sharing import sharing_routes
from core.api.views import routes
from scoring.api import club_matches, club_rules, hands, matches
from scoring.views import sharing

club = [
    *routes("matches", club_matches.ClubMatchesViewSet),
    path("rules/<slug:game>/", club_rules.ClubRulesView.as_view(), name="club-rules"),
]

urlpatterns = [
    *routes("matches", hands.HandsViewSet, matches.MatchesViewSet),
    path("matches/<slug:match_id>/", include(sharing_routes(sharing.poster))),
    path("games/", matches.GamesView.as_view(), name="games"),
    path("clubs/<slug:slug>/", include(club)),
]
