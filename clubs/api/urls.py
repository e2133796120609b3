from django.urls import include, path

from clubs.api import accounts, clubs, members, players, teams

account = [
    path("", accounts.AccountView.as_view(), name="account"),
    path("email/", accounts.EmailView.as_view(), name="email-change"),
    path("password/", accounts.PasswordView.as_view(), name="password-change"),
    path("delete/", accounts.DeleteAccountView.as_view(), name="account-delete"),
    path("tokens/", accounts.TokensView.as_view(), name="tokens"),
    path("tokens/<int:token_id>/", accounts.TokenView.as_view(), name="token"),
]

club = [
    path("", clubs.ClubView.as_view(), name="club"),
    path("claim/", clubs.ClaimView.as_view(), name="club-claim"),
    path("members/", members.MembersView.as_view(), name="members"),
    path("members/<int:member_id>/", members.MemberView.as_view(), name="member"),
    path("invitations/", members.InvitationsView.as_view(), name="invitations"),
    path("invitations/<int:invitation_id>/", members.InvitationView.as_view(), name="invitation"),
    path("players/", players.PlayersView.as_view(), name="players"),
    path("players/import/", players.PlayerImportView.as_view(), name="players-import"),
    path("players/<int:player_id>/", players.PlayerView.as_view(), name="roster-player"),
    path("players/<int:player_id>/merge/", players.MergeView.as_view(), name="player-merge"),
    path(
        "players/<int:player_id>/anonymise/",
        players.AnonymiseView.as_view(),
        name="player-anonymise",
    ),
    path("teams/", teams.TeamsView.as_view(), name="teams"),
    path("teams/<int:team_id>/", teams.TeamView.as_view(), name="roster-team"),
]

urlpatterns = [
    path("sign-up/", accounts.SignUpView.as_view(), name="sign-up"),
    path("sign-in/", accounts.SignInView.as_view(), name="sign-in"),
    path("password-reset/", accounts.ResetView.as_view(), name="password-reset"),
    path("password-reset/<slug:code>/", accounts.SetPasswordView.as_view(), name="password-set"),
    path("account/", include(account)),
    path("invitations/<slug:key>/accept/", members.AcceptView.as_view(), name="invitation-accept"),
    path("clubs/", clubs.ClubsView.as_view(), name="clubs"),
    path("clubs/<slug:slug>/", include(club)),
]
