from django.urls import include, path

from core.api.views import routes
from scoring.api import club_rules, hands, matches

club = [
    *routes("matches", matches.ClubMatchesViewSet),
    path("rules/<slug:game>/", club_rules.ClubRulesView.as_view(), name="club-rules"),
]

urlpatterns = [
    *routes("matches", hands.HandsViewSet, matches.MatchesViewSet),
    path("games/", matches.GamesView.as_view(), name="games"),
    path("clubs/<slug:slug>/", include(club)),
]
