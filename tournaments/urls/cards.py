from django.urls import URLPattern, URLResolver, include, path

from tournaments import services
from tournaments.views.cards import card, keys, registration, results

table = [
    path("report/", results.report, name="card-report"),
    path("confirm/", results.judge, {"service": services.confirm_result}, name="card-confirm"),
    path("dispute/", results.judge, {"service": services.dispute_result}, name="card-dispute"),
]

own: list[URLPattern | URLResolver] = [
    path("", card.card, name="card"),
    path("share/", keys.share_card, name="card-share"),
    path("check-in/", card.act, {"service": services.check_in}, name="card-check-in"),
    path("call/", card.act, {"service": services.call_organiser}, name="card-call"),
    path("call/close/", card.act, {"service": services.close_call}, name="card-close-call"),
    path("cancel/", card.cancel, name="card-cancel"),
    path("<slug:match_id>/", include(table)),
]

tournament: list[URLPattern | URLResolver] = [
    path("register/", registration.register, name="tournament-register"),
    path("card/<slug:key>/", keys.take_card, name="card-key"),
    path("my-card/", keys.choose_card, name="cards"),
    path("my-card/<int:entry_id>/", include(own)),
]

urlpatterns = [path("t/<slug:tournament_id>/", include(tournament))]
