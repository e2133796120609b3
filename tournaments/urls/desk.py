from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.desk import (
    entries,
    field,
    late_hands,
    leagues,
    pages,
    results,
    room,
    rounds,
    rulings,
    series,
    settings,
)

entry = [
    path("", entries.details, name="desk-entry"),
    path("edit/", entries.edit, name="desk-entry-edit"),
    path("substitute/", entries.substitute, name="desk-substitute"),
    path("stand-ins/<int:number>/remove/", entries.remove_stand_ins, name="desk-stand-down"),
    path("admit/", entries.admit, name="desk-admit"),
    path("check-in/", entries.check_in, {"present": True}, name="desk-check-in"),
    path("check-out/", entries.check_in, {"present": False}, name="desk-check-out"),
    path("paid/", entries.mark_paid, {"paid": True}, name="desk-paid"),
    path("unpaid/", entries.mark_paid, {"paid": False}, name="desk-unpaid"),
    path("skips/", entries.skip, name="desk-skip"),
    path("skips/<int:number>/cancel/", entries.cancel_skip, name="desk-skip-cancel"),
    path("withdraw/", entries.withdraw, name="desk-withdraw"),
    path("reinstate/", entries.reinstate, name="desk-reinstate"),
    path("remove/", entries.remove, name="desk-remove"),
    path("penalties/", entries.penalise, name="desk-penalise"),
    path("penalties/<int:penalty_id>/remove/", entries.pardon, name="desk-pardon"),
    path("card/", entries.card, name="desk-card"),
    path("card/replace/", entries.replace_card, name="desk-card-replace"),
    path("answer/", room.answer_call, name="desk-answer"),
]

round_ = [
    path("", pages.tables, name="desk-round"),
    path("pair/", rounds.pair, name="desk-pair"),
    path("draft/", rounds.pair, {"draft": True}, name="desk-draft"),
    path("by-hand/", rounds.by_hand, name="desk-by-hand"),
    path("swap/", rounds.swap, name="desk-swap"),
    path("publish/", rounds.publish, name="desk-publish"),
    path("discard/", rounds.discard, name="desk-discard"),
    path("take-back/", rounds.take_back, name="desk-take-back"),
    path("date/", leagues.move_round, name="desk-round-date"),
    path("last/", rounds.end_league, name="desk-last-round"),
]

table = [
    path("", results.table, name="desk-table"),
    path("walkover/", results.walkover, name="desk-walkover"),
    path("confirm/", results.confirm, name="desk-confirm"),
    path("reopen/", results.reopen, name="desk-reopen"),
    path("date/", leagues.move_fixture, name="desk-table-date"),
    path("series/", series.slip, name="desk-slip"),
    path("move/", results.move, name="desk-move"),
]

desk: list[URLPattern | URLResolver] = [
    path("", pages.tables, name="desk"),
    path("history/", pages.history, name="desk-history"),
    path("history/<int:number>/", pages.history, name="desk-history-page"),
    path("share/", pages.share, name="desk-share"),
    path("settings/", settings.edit, name="desk-settings"),
    path("rulings/", rulings.rulings, name="desk-rulings"),
    path("rulings/<int:pk>/take-back/", rulings.take_back, name="desk-ruling-take-back"),
    path("settings/playoff/", series.stage_rules, {"stage": "playoff"}, name="desk-playoff-rules"),
    path("settings/final/", series.stage_rules, {"stage": "final"}, name="desk-final-rules"),
    path("copy/", leagues.copy, name="desk-copy"),
    path("delete/", settings.delete, name="desk-delete"),
    path("entries/", pages.entries, name="desk-entries"),
    path("entries/cards/", entries.send_cards, name="desk-send-cards"),
    path("entries/add/", field.add, name="desk-add"),
    path("entries/import/", field.import_entries, name="desk-import"),
    path("entries/groups/", leagues.groups, name="desk-groups"),
    path("entries/seed/", field.seed, name="desk-seed"),
    path("entries/check-in/", field.check_in_everyone, name="desk-check-in-all"),
    path("entries/draw/", field.draw, name="desk-draw"),
    path("entries/<int:pk>/", include(entry)),
    path("rounds/drop/", rounds.drop, name="desk-drop"),
    path("rounds/<int:number>/", include(round_)),
    path("tables/late-hands/", late_hands.decide, name="desk-late-hands"),
    path("tables/confirm/", results.confirm_all, name="desk-confirm-all"),
    path("tables/<int:pk>/", include(table)),
    path("clock/start/", room.start_clock, name="desk-clock-start"),
    path("clock/pause/", room.pause_clock, name="desk-clock-pause"),
    path("clock/add/", room.add_time, name="desk-clock-add"),
    path("clock/stop/", room.stop_clock, name="desk-clock-stop"),
    path("announcements/", room.announce, name="desk-announce"),
    path("announcements/<int:pk>/remove/", room.take_down, name="desk-take-down"),
]

urlpatterns = [
    path("c/<slug:slug>/tournaments/new/", settings.new, name="tournament-new"),
    path("t/<slug:tournament_id>/desk/", include(desk)),
]
