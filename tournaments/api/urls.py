from django.urls import URLPattern, URLResolver, include, path

from tournaments.api import entries, entry, exports, room, rounds, standings, tournaments

one_entry = [
    path("", entry.EntryView.as_view(), name="entry"),
    path("withdraw/", entry.WithdrawView.as_view(), name="entry-withdraw"),
    path("reinstate/", entry.ReinstateView.as_view(), name="entry-reinstate"),
    path("admit/", entry.AdmitView.as_view(), name="entry-admit"),
    path("substitute/", entry.SubstituteView.as_view(), name="entry-substitute"),
    path("key/", entry.KeyView.as_view(), name="entry-key"),
    path("skips/", entry.SkipsView.as_view(), name="entry-skips"),
    path("skips/<int:number>/", entry.SkipView.as_view(), name="entry-skip"),
    path("penalties/", entry.PenaltiesView.as_view(), name="entry-penalties"),
    path("penalties/<int:penalty_id>/", entry.PenaltyView.as_view(), name="entry-penalty"),
    path("check-in/", entry.CheckInView.as_view(), name="entry-check-in"),
    path("call/", entry.CallView.as_view(), name="entry-call"),
    path("card/", entry.CardView.as_view(), name="entry-card"),
]

one_tournament: list[URLPattern | URLResolver] = [
    path("", tournaments.TournamentView.as_view(), name="tournament"),
    path("history/", tournaments.TournamentHistoryView.as_view(), name="tournament-history"),
    path("register/", entries.RegisterView.as_view(), name="tournament-register"),
    path("card/", entry.CardView.as_view(), name="own-card"),
    path("entries/", entries.EntriesView.as_view(), name="entries"),
    path("entries/import/", entries.EntriesImportView.as_view(), name="entries-import"),
    path("entries/seed/", entries.SeedingView.as_view(), name="entries-seed"),
    path("entries/draw/", entries.TeamDrawView.as_view(), name="entries-draw"),
    path("entries/check-in/", entries.CheckInEveryoneView.as_view(), name="entries-check-in"),
    path("entries/<int:entry_id>/", include(one_entry)),
    path("rounds/", rounds.RoundsView.as_view(), name="rounds"),
    path("rounds/<int:number>/", rounds.RoundView.as_view(), name="round"),
    path("rounds/<int:number>/publish/", rounds.PublishView.as_view(), name="round-publish"),
    path("rounds/<int:number>/swap/", rounds.SwapView.as_view(), name="round-swap"),
    path("rounds/<int:number>/move/", rounds.MoveView.as_view(), name="round-move"),
    path("standings/", standings.StandingsView.as_view(), name="standings"),
    path("standings/<int:entry_id>/", standings.TiebreaksView.as_view(), name="tiebreaks"),
    path("crosstable/", standings.CrosstableView.as_view(), name="crosstable"),
    path("bracket/", standings.BracketView.as_view(), name="bracket"),
    path("clock/", room.ClockView.as_view(), name="clock"),
    path("clock/start/", room.StartClockView.as_view(), name="clock-start"),
    path("clock/pause/", room.PauseClockView.as_view(), name="clock-pause"),
    path("clock/add/", room.AddTimeView.as_view(), name="clock-add"),
    path("announcements/", room.AnnouncementsView.as_view(), name="announcements"),
    path(
        "announcements/<int:announcement_id>/", room.AnnouncementView.as_view(), name="announcement"
    ),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path(
        "clubs/<slug:slug>/tournaments/",
        tournaments.ClubTournamentsView.as_view(),
        name="club-tournaments",
    ),
    path("formats/suggestion/", tournaments.SuggestionView.as_view(), name="format-suggestion"),
    path("tournaments/<slug:tournament_id>/", include(one_tournament)),
    path("matches/<slug:match_id>/confirm/", room.ConfirmView.as_view(), name="confirm"),
    path("matches/<slug:match_id>/dispute/", room.DisputeView.as_view(), name="dispute"),
    *exports.urlpatterns,
]
