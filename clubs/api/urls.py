from django.urls import include, path

from clubs.api import accounts, clubs, member_links, members, players, teams
from core.api.views import routes

account = [
    path("", accounts.AccountView.as_view(), name="account"),
    path("email/", accounts.EmailView.as_view(), name="email-change"),
    path("password/", accounts.PasswordView.as_view(), name="password-change"),
    path("delete/", accounts.DeleteAccountView.as_view(), name="account-delete"),
    *routes("tokens", accounts.TokensViewSet),
]

club = [
    path("members-link/", member_links.MemberLinkView.as_view(), name="member-link"),
    *routes("members", members.MembersViewSet),
    *routes("invitations", members.InvitationsViewSet),
    *routes("players", players.PlayersViewSet),
    *routes("teams", teams.TeamsViewSet),
]

urlpatterns = [
    path("sign-up/", accounts.SignUpView.as_view(), name="sign-up"),
    path("sign-in/", accounts.SignInView.as_view(), name="sign-in"),
    path("password-reset/", accounts.ResetView.as_view(), name="password-reset"),
    path("password-reset/<slug:code>/", accounts.SetPasswordView.as_view(), name="password-set"),
    path("account/", include(account)),
    path("invitations/<slug:key>/accept/", members.AcceptView.as_view(), name="invitation-accept"),
    *routes("clubs", clubs.ClubsViewSet),
    path("clubs/<slug:slug>/", include(club)),
]
