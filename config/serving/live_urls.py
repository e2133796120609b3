"""The event streams. Each view takes the request and its actor, and returns a `Feed`."""

from django.urls import path

from rankings.feeds import FEEDS as CLUB_FEEDS
from scoring.feeds import FEEDS as MATCH_FEEDS
from tournaments.feeds import FEEDS as TOURNAMENT_FEEDS

urlpatterns = [
    path(f"live/{route}", view)
    for route, view in (MATCH_FEEDS | TOURNAMENT_FEEDS | CLUB_FEEDS).items()
]
