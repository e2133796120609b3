from django.urls import path

from tournaments.views.public import overview

urlpatterns = [path("t/<slug:tournament_id>/", overview.overview, name="tournament")]
