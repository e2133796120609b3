"""The signed-in account's own pages."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from clubs.access import actor_of, require_account
from clubs.forms.accounts import ChangePasswordForm, CurrentPasswordForm, EmailForm, TokenForm
from clubs.services import accounts, passwords, tokens
from clubs.services.clubs import club_contents
from core.web.editing import editing
from core.web.forms import form_page, posted
from core.web.questions import Question, asking
from core.web.refusals import refusals_on

_NEW_TOKEN = "new_token"
_SECONDS_TO_FETCH = 120


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    """A new token is stored nowhere, so a cookie carries it over the redirect, and is then gone."""
    account = require_account(actor_of(request))
    form, salt = TokenForm(posted(request)), f"{_NEW_TOKEN}:{account.pk}"
    if form.is_valid():
        onward = redirect("account")
        onward.set_signed_cookie(
            _NEW_TOKEN,
            tokens.issue_token(account=account, **form.cleaned_data),
            salt,
            max_age=_SECONDS_TO_FETCH,
            path=request.path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Strict",
        )
        return onward
    token = request.get_signed_cookie(_NEW_TOKEN, None, salt, _SECONDS_TO_FETCH)
    page = form_page(
        request,
        "clubs/account.html",
        form,
        token=token,
        tokens=account.tokens.order_by("-pk"),
        memberships=account.memberships.select_related("club").order_by("club__name"),
        can_mail=passwords.can_mail(),
    )
    if token:
        page.delete_cookie(_NEW_TOKEN, request.path, samesite="Strict")
    return page


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    detail = _("Any program that uses it stops working, until you give it a new one.")
    question = Question(_("Revoke this token?"), detail, yes=_("Revoke"), back=reverse("account"))
    with asking(request, question):
        tokens.revoke_token(account=require_account(actor_of(request)), token_id=token_id)
    messages.success(request, _("That token no longer works."))
    return redirect("account")


@never_cache
@login_required
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    account = require_account(actor_of(request))
    form = ChangePasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            passwords.change_password(account=account, **form.cleaned_data)
            auth.update_session_auth_hash(request, account)
            messages.success(request, _("Your password is changed. Other browsers are signed out."))
            return redirect("account")
    return form_page(request, "clubs/account_form.html", form, heading=_("Change password"))


@never_cache
@login_required
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def change_email(request: HttpRequest) -> HttpResponse:
    account = require_account(actor_of(request))
    with editing(
        request, lambda data: EmailForm(data, initial={"email": account.email}), lock=account
    ) as form:
        if form.is_valid():
            with refusals_on(form):
                accounts.change_email(account=account, **form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect("account")
    return form_page(request, "clubs/account_form.html", form, heading=_("Change email"))


@never_cache
@login_required
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    account = require_account(actor_of(request))
    form = CurrentPasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.delete_account(account=account, **form.cleaned_data)
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    departure = accounts.departure_of(account)
    deleted = [(club, club_contents(club)) for club in departure.deleted]
    return form_page(
        request, "clubs/account_delete.html", form, departure=departure, deleted=deleted
    )
