from django.urls import include, path

from clubs.views import account, clubs, host, members, players, sessions, teams

own_account = [
    path("", account.overview, name="account"),
    path("password/", account.change_password, name="password-change"),
    path("email/", account.change_email, name="email-change"),
    path("tokens/<int:token_id>/revoke/", account.revoke_token, name="token-revoke"),
    path("delete/", account.delete, name="account-delete"),
]

club = [
    path("key/<slug:key>/", host.take_host_key, name="club-key"),
    path("members-link/", host.member_link, name="club-member-link"),
    path("welcome/", clubs.welcome, name="club-welcome"),
    path("settings/", clubs.settings, name="club-settings"),
    path("claim/", clubs.claim, name="club-claim"),
    path("delete/", clubs.delete, name="club-delete"),
    path("members/", members.overview, name="club-members"),
    path("members/<int:member_id>/role/", members.change_role, name="member-role"),
    path("members/<int:member_id>/remove/", members.remove, name="member-remove"),
    path("invitations/", members.invite, name="invitation-new"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke, name="invitation-revoke"),
    path("roster/", players.overview, name="club-players"),
    path("roster/import/", players.import_players, name="players-import"),
    path("roster/<int:player_id>/", players.edit, name="player-edit"),
    path("roster/<int:player_id>/merge/", players.merge, name="player-merge"),
    path("roster/<int:player_id>/anonymise/", players.anonymise, name="player-anonymise"),
    path("roster/teams/", teams.overview, name="club-teams"),
    path("roster/teams/<int:team_id>/", teams.edit, name="team-edit"),
]

urlpatterns = [
    path("sign-up/", sessions.sign_up, name="sign-up"),
    path("sign-in/", sessions.sign_in, name="sign-in"),
    path("sign-out/", sessions.sign_out, name="sign-out"),
    path("password/", sessions.reset_password, name="password-reset"),
    path("password/<slug:code>/", sessions.set_password, name="password-set"),
    path("account/", include(own_account)),
    path("join/<slug:key>/", members.invitation, name="invitation"),
    path("clubs/new/", clubs.new, name="club-new"),
    path("clubs/deleted/<slug:job_id>/", clubs.erasing, name="club-erasing"),
    path("c/<slug:slug>/", include(club)),
]
