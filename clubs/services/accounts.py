"""Signing up and in, changing an account, and deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Account, Club
from clubs.services.clubs import claim_club, delete_club, hosted_groups
from clubs.services.keyrings import take_back_keys
from clubs.services.locks import lock_club
from clubs.services.members import accept_invitation, invitation_for, is_last_owner
from clubs.topics import recheck_viewers
from core.db.transactions import writing
from core.errors import Conflict, Forbidden, Invalid
from core.text.names import tidy


def sign_up_is_open() -> bool:
    return bool(settings.SIGNUP == "open")


def account_named(username: str) -> Account | None:
    """Phones capitalise the first letter, so case makes no difference."""
    name = Account.normalize_username(tidy(username))
    return Account.objects.filter(username__iexact=name).first()


def sign_up(*, username: str, password: str, email: str = "", invitation: str = "") -> Account:
    if invitation:
        invitation_for(invitation)
    elif not sign_up_is_open():
        raise Forbidden(_("Signing up here takes an invitation. Ask a club's owner for a link."))
    account = new_account(username, email)
    put_password(account, password)
    with writing():
        try:
            account.save()
        except IntegrityError:
            raise _taken(account.username) from None
        if invitation:
            accept_invitation(key=invitation, by=Actor(account))
    return account


def new_account(username: str, email: str = "") -> Account:
    """Checked, and not yet saved."""
    account = Account(username=Account.normalize_username(tidy(username)), email=email)
    with _as_refusal():
        account.clean_fields(exclude=["password"])
    if account_named(account.username):
        raise _taken(account.username)
    return account


def put_password(account: Account, password: str) -> None:
    """Hashing is slow on purpose, so call this before `writing()`, not inside it."""
    with _as_refusal():
        validate_password(password, account)
    account.set_password(password)


def check_credentials(*, username: str, password: str) -> Account:
    known = account_named(username)
    # An unknown name is hashed for too, so that the time taken does not tell.
    account = authenticate(username=known.username if known else "", password=password)
    if not isinstance(account, Account):
        raise Invalid(_("That username and password do not match. Check both."))
    return account


def claim_groups(*, account: Account, keys: frozenset[str]) -> list[Club]:
    """Give the account every card night whose host key is among these."""
    actor = Actor(account, keys)
    with writing():
        return [claim_club(club=club, by=actor) for club in hosted_groups(actor)]


def confirm_password(account: Account, password: str) -> None:
    """Asked for before a change that would hand the account over, or end it."""
    if account.has_usable_password() and not account.check_password(password):
        raise Invalid(_("That is not your current password."))


def change_email(*, account: Account, email: str, password: str) -> None:
    confirm_password(account, password)
    account.email = email
    with _as_refusal():
        account.clean_fields(exclude=["password", "username"])
    with writing():
        account.save(update_fields=["email"])


def recheck_streams(account: Account) -> None:
    """Call when one of the account's credentials stops working."""
    for club_id in account.memberships.values_list("club", flat=True):
        recheck_viewers(club_id)


@dataclass(frozen=True)
class Departure:
    """What deleting an account means for each of its clubs."""

    deleted: list[Club]
    """It is their only member, so they go with it."""
    blocking: list[Club]
    """They have other members, and no other owner."""
    left: list[Club]


def departure_of(account: Account) -> Departure:
    departure = Departure([], [], [])
    for member in account.memberships.select_related("club").order_by("club"):
        if not is_last_owner(member):
            departure.left.append(member.club)
        elif member.club.memberships.count() == 1:
            departure.deleted.append(member.club)
        else:
            departure.blocking.append(member.club)
    return departure


def delete_account(*, account: Account, password: str) -> None:
    confirm_password(account, password)
    with writing():
        for club in Club.objects.filter(memberships__account=account).order_by("pk"):
            lock_club(club, alone=True)
        departure = departure_of(account)
        if departure.blocking:
            raise Conflict(
                _("You are the only owner of %(club)s. Make someone else an owner, or delete it."),
                club=str(departure.blocking[0]),
            )
        for member in account.memberships.select_related("club"):
            take_back_keys(account_id=account.pk, club=member.club, had=member.role, has=None)
        for club in departure.deleted:
            delete_club(club=club, by=Actor(account))
        recheck_streams(account)
        account.delete()


def _taken(username: str) -> Conflict:
    return Conflict(_("The username “%(name)s” is taken. Choose another."), name=username)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Invalid(" ".join(error.messages)) from error
