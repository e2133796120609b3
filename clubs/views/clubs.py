"""Making a club, its settings, and deleting it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs.access import actor_of, club_for
from clubs.forms.clubs import ClubSettingsForm, DeleteClubForm, NewClubForm
from clubs.models import Role
from clubs.services import clubs
from clubs.services.accounts import sign_up_is_open
from clubs.services.discarding import ERASING
from core.web.editing import editing
from core.web.forms import form_page, posted
from core.web.refusals import refusals_on


@never_cache
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    if actor.account is None:
        return redirect_to_login(request.path, "sign-up" if sign_up_is_open() else "sign-in")
    form = NewClubForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            club = clubs.create_club(**form.cleaned_data, by=actor)
            return redirect("club-welcome", club.slug)
    return form_page(request, "clubs/club_new.html", form)


@never_cache
@require_safe
def welcome(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(actor_of(request), slug, Role.ORGANISER)
    return render(request, "clubs/welcome.html", {"club": club})


@never_cache
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    """Every member can read this page. Only an owner is given its form."""
    actor = actor_of(request)
    club = club_for(actor, slug, Role.OWNER if request.method == "POST" else Role.SCORER)
    with editing(request, lambda data: ClubSettingsForm(data, club=club), lock=club) as form:
        if form.is_valid():
            with refusals_on(form):
                club = clubs.edit_club(club=club, by=actor, **form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect("club-settings", club.slug)
    return form_page(request, "clubs/settings.html", form, club=club, tab="settings")


@login_required
@require_POST
def claim(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    clubs.claim_club(club=club_for(actor, slug), by=actor)
    messages.success(request, _("This club now belongs to your account, with all its history."))
    return redirect("club-settings", slug)


@never_cache
@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.OWNER)
    form = DeleteClubForm(posted(request), club=club)
    if form.is_valid():
        job_id = clubs.delete_club(club=club, by=actor)
        if ERASING.percent_done(job_id) < 100:
            return redirect("club-erasing", job_id)
        messages.success(request, _("The club is deleted."))
        return redirect("home")
    contents = clubs.club_contents(club)
    return form_page(request, "clubs/club_delete.html", form, club=club, contents=contents)


@never_cache
@require_safe
def erasing(request: HttpRequest, job_id: str) -> HttpResponse:
    return render(request, "clubs/club_erasing.html", {"percent": ERASING.percent_done(job_id)})
