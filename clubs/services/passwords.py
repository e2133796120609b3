"""Changing a password, and resetting a forgotten one by a link that works once."""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.models import Account
from clubs.services.accounts import confirm_password, put_password, recheck_streams
from core.db.transactions import writing
from core.errors import Conflict, NotFound

logger = logging.getLogger(__name__)


def set_password(*, account: Account, password: str) -> None:
    """This signs the account out of every browser. Its API tokens go on working."""
    put_password(account, password)
    with writing():
        account.save()
        recheck_streams(account)


def change_password(*, account: Account, current: str, password: str) -> None:
    confirm_password(account, current)
    set_password(account=account, password=password)


def can_mail() -> bool:
    # A link built from the request's Host header would lead wherever the asker liked.
    return bool(settings.EMAIL_CONFIGURED and settings.PUBLIC_URL)


def reset_path(account: Account) -> str:
    code = f"{account.pk}-{default_token_generator.make_token(account)}"
    return reverse("password-set", args=[code])


def mail_reset_links(*, email: str) -> None:
    """Says nothing of whether the address is known."""
    if not can_mail():
        raise Conflict(_("This Kaboot sends no mail. Ask whoever runs it to reset your password."))
    for account in Account.objects.filter(email__iexact=email, is_active=True).exclude(email=""):
        context = {"username": account.username, "url": settings.PUBLIC_URL + reset_path(account)}
        body = render_to_string("clubs/password_mail.txt", context)
        try:
            send_mail(_("Choose a new password for Kaboot"), body, None, [account.email])
        except OSError:
            logger.exception("A password reset could not be mailed")


def account_to_reset(code: str) -> Account:
    pk, _dash, token = code.partition("-")
    accounts = Account.objects.filter(is_active=True)
    account = accounts.filter(pk=int(pk)).first() if pk.isdecimal() and len(pk) < 19 else None
    if account is None or not default_token_generator.check_token(account, token):
        raise NotFound(_("This link has been used, or has expired. Ask for a new one."))
    return account
