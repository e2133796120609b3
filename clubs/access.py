"""Who is asking, and what they may do in a club."""

from dataclasses import dataclass, field
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubs.keys import KEYRING
from clubs.models import Account, Club, Membership, Role, Visibility
from core.db.prepared import Prepared
from core.errors import Forbidden, NotFound

_MOST_KEYS = 300
_RANKS = {role: rank for rank, role in enumerate(Role)}


@dataclass(frozen=True)
class Actor:
    """An account, some keys, both or neither. Make one for each request: it remembers roles."""

    account: Account | None = None
    keys: frozenset[str] = frozenset()
    site_admin: bool = False
    """True in Django's admin and for work that Kaboot does by itself."""
    _roles: dict[int, Role | None] = field(default_factory=dict, compare=False, repr=False)
    read_only: bool = False
    """By a token that reads what a club's scorers read, and is given no key and no change."""

    @property
    def has_credentials(self) -> bool:
        return bool(self.account or self.keys)

    def holds(self, key: str) -> bool:
        return bool(key) and key in self.keys

    def role_in(self, club: Club) -> Role | None:
        if self.read_only:
            return self._membership_in(club) and Role.SCORER
        return self.own_role_in(club) or (Role.SCORER if self.holds(club.member_key) else None)

    def own_role_in(self, club: Club) -> Role | None:
        """Leaving out the members' link and read-only tokens, which are passed around."""
        if self.site_admin or self.holds(club.host_key):
            return Role.OWNER
        return None if self.read_only else self._membership_in(club)

    def _membership_in(self, club: Club) -> Role | None:
        if self.account and club.pk not in self._roles:
            found = _role.first(club.pk, self.account.pk)
            self._roles[club.pk] = Role(found[0]) if found else None
        return self._roles.get(club.pk)

    def has_role(self, club: Club, least: Role = Role.SCORER) -> bool:
        role = self.role_in(club)
        return role is not None and _RANKS[role] >= _RANKS[least]

    def may_read(self, club: Club) -> bool:
        return club.visibility != Visibility.PRIVATE or self.has_role(club)


@Prepared
def _role(club_pk: int, account_pk: int) -> QuerySet[Membership, tuple[str]]:
    """Every hand from a member asks."""
    return Membership.objects.filter(club=club_pk, account=account_pk).values_list("role")


def actor_of(request: HttpRequest) -> Actor:
    """The signed-in account, with every key that this browser has been given."""
    account = request.user if isinstance(request.user, Account) else None
    return Actor(account, frozenset(request.session.get(KEYRING, ())))


def actor_before_middleware(request: HttpRequest) -> Actor:
    """`actor_of`, for a stream or a cached page, which the session's middleware has not seen."""
    if settings.SESSION_COOKIE_NAME not in request.COOKIES:
        return Actor()
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES[settings.SESSION_COOKIE_NAME])
    request.user = auth.get_user(request)
    return actor_of(request)


def keep_keys(request: HttpRequest, *keys: str) -> None:
    """Put keys on this browser's keyring, so that they need not stay in its address bar."""
    older = [key for key in request.session.get(KEYRING, ()) if key not in keys]
    request.session[KEYRING] = [*older, *filter(None, keys)][-_MOST_KEYS:]


def club_for(actor: Actor, slug: str, role: Role | None = None) -> Club:
    """The club, if the actor may read it and has the role. A private one denies existing."""
    club = Club.objects.filter(slug=slug).first() if slug.isprintable() else None
    if club is None or not actor.may_read(club):
        raise NotFound(_("There is no such club, or it is private. Check the link, or sign in."))
    if role:
        require_role(actor, club, role)
    return club


def require_role(actor: Actor, club: Club, least: Role) -> None:
    if not actor.has_role(club, least):
        sentences = {
            Role.SCORER: _("Only this club's members or its host can do that."),
            Role.ORGANISER: _("Only this club's organisers or its host can do that."),
            Role.OWNER: _("Only this club's owner can do that."),
        }
        raise Forbidden(sentences[least])


def require_account(actor: Actor) -> Account:
    if actor.account is None:
        raise Forbidden(_("That takes an account. Sign in, or send an account's token."))
    return actor.account
