from django.urls import include, path

from clubs.views.sharing import picture_url
from scoring import services
from scoring.services import Rematch
from scoring.views import (
    adjustments,
    club_rules,
    hands,
    home,
    in_play,
    install,
    matches,
    results,
    rules,
    sharing,
    table,
)

match = [
    path("", table.watch, name="match"),
    path("score/", table.score, name="match-score"),
    path("key/<slug:key>/", table.take_key, name="match-key"),
    path("new-key/", table.new_key, name="match-new-key"),
    path("next/", table.follow, name="match-next"),
    path("share/", table.share, name="match-share"),
    picture_url(sharing.poster, "match"),
    path("scoreboard/", sharing.scoreboard, name="match-scoreboard"),
    path("history/", table.history, name="match-history"),
    path("hands/", hands.add_hand, name="hand-add"),
    path("hands/<int:number>/", hands.correct, name="hand-correct"),
    path("in-play/", in_play.in_play, name="match-in-play"),
    path("adjust/", adjustments.adjust, name="match-adjust"),
    path("undo/", hands.undo, name="hand-undo"),
    path("edit/", matches.edit, name="match-edit"),
    path("result/", results.report, name="match-result"),
    path("end/", matches.act, {"service": services.end_match}, name="match-end"),
    path("reopen/", matches.act, {"service": services.reopen_match}, name="match-reopen"),
    path("delete/", matches.delete, name="match-delete"),
    path("restore/", matches.act, {"service": services.restore_match}, name="match-restore"),
    path("rematch/", matches.rematch, {"kind": Rematch.SAME}, name="match-rematch"),
    path("swap/", matches.rematch, {"kind": Rematch.SWAP}, name="match-swap"),
    path("losers-out/", matches.rematch, {"kind": Rematch.LOSERS_OUT}, name="match-losers-out"),
    path("in-turn/", matches.rematch, {"kind": Rematch.IN_TURN}, name="match-in-turn"),
    path("fair/", matches.rematch, {"kind": Rematch.FAIR}, name="match-fair"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new/<slug:game>/", matches.start, name="match-start"),
    path("rules/<slug:game>/", rules.rules_page, name="rules"),
    path("c/<slug:slug>/rules/", club_rules.club_rules, name="club-rules"),
    path("manifest.json", install.manifest, name="manifest"),
    path("sw.js", install.service_worker, name="service-worker"),
    path("offline/", install.offline, name="offline"),
    path("m/<slug:match_id>/", include(match)),
]
