from django.urls import path

from tournaments.views.public import clock, overview

urlpatterns = [
    path("time/", clock.server_time, name="server-time"),
    path("t/<slug:tournament_id>/", overview.overview, name="tournament"),
]
