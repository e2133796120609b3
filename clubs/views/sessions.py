"""Signing up, in and out, and getting back in without the password."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from clubs.access import actor_of, keep_keys
from clubs.forms.accounts import NewPasswordForm, ResetForm, SignInForm, SignUpForm
from clubs.models import Account, Club
from clubs.services import accounts, passwords
from clubs.services.clubs import hosted_groups
from clubs.services.members import invitation_for
from core.web.forms import form_page, posted
from core.web.refusals import refusals_on
from core.web.unsent import offer_again


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("invitation", "")
    invitation = invitation_for(key) if key else None
    if request.user.is_authenticated:
        return redirect(invitation or _next(request) or "home")
    if not (invitation or accounts.sign_up_is_open()):
        return render(request, "clubs/sign_up_closed.html", status=403 if posted(request) else 200)
    form = SignUpForm(posted(request), asks_email=passwords.can_mail())
    if form.is_valid():
        with refusals_on(form):
            claimed = _enter(request, accounts.sign_up(**form.cleaned_data, invitation=key))
            if invitation:
                return redirect(invitation.club)
            if claimed and not _next(request):
                return redirect("club-settings", claimed[-1].slug)
            return redirect(_next(request) or "club-new")
    groups = hosted_groups(actor_of(request))
    return form_page(request, "clubs/sign_up.html", form, invitation=invitation, groups=groups)


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    """`unsent` is a form that was refused for want of a session, to be offered again."""
    unsent = request.POST.get("unsent")
    form = SignInForm(posted(request) if unsent is None or "username" in request.POST else None)
    if form.is_valid():
        with refusals_on(form):
            _enter(request, accounts.check_credentials(**form.cleaned_data))
            if unsent is not None and (action := _next(request)):
                return offer_again(request, _("You are signed in."), QueryDict(unsent), action)
            return redirect(_next(request) or "home")
    return form_page(request, "clubs/sign_in.html", form, groups=hosted_groups(actor_of(request)))


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """The keyring goes too, but for host keys, which may be the only way back to a group."""
    actor = actor_of(request)
    host_keys = [group.host_key for group in hosted_groups(actor)]
    auth.logout(request)
    if host_keys:
        keep_keys(request, *host_keys)
    if actor.account:
        accounts.recheck_streams(actor.account)
    return redirect("home")


@never_cache
@require_http_methods(["GET", "POST"])
def reset_password(request: HttpRequest) -> HttpResponse:
    form = ResetForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            passwords.mail_reset_links(**form.cleaned_data)
            messages.success(request, _("If an account has that address, a link is on its way."))
            return redirect("sign-in")
    return form_page(request, "clubs/password_reset.html", form, can_mail=passwords.can_mail())


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def set_password(request: HttpRequest, code: str) -> HttpResponse:
    account = passwords.account_to_reset(code)
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            passwords.set_password(account=account, **form.cleaned_data)
            _enter(request, account)
            messages.success(request, _("Your password is changed, and you are signed in."))
            return redirect("home")
    return form_page(request, "clubs/password_set.html", form, account=account)


def _enter(request: HttpRequest, account: Account) -> list[Club]:
    """Sign in, and claim this browser's card nights unless asked not to."""
    keys = actor_of(request).keys
    # Django empties the session when it was another account's.
    auth.login(request, account)
    keep_keys(request, *(keys - actor_of(request).keys))
    if "claim" not in request.POST and "asked" in request.POST:
        return []
    claimed = accounts.claim_groups(account=account, keys=keys)
    if claimed:
        message = ngettext(
            "Your card night now belongs to your account, with all its history.",
            "Your card nights now belong to your account, with all their history.",
            len(claimed),
        )
        messages.success(request, message)
    return claimed


def _next(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    safe = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if safe and path.isprintable() else ""
