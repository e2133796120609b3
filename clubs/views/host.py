"""The secret links of a club: the one that runs a group, and the one for its members."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from clubs.access import Actor, actor_of, club_for, keep_keys
from clubs.models import Role
from clubs.services.member_links import end_member_link, replace_member_link
from core.errors import Forbidden
from core.web.questions import Question, asking


@never_cache
@require_safe
def take_host_key(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    holder = Actor(keys=frozenset({key}))
    club = club_for(holder, slug)
    if not holder.has_role(club):
        raise Forbidden(
            _("This link no longer works. Ask for a new one, or sign in if the club is yours.")
        )
    keep_keys(request, key)
    if holder.holds(club.member_key):
        messages.success(request, _("This phone can now start and score this group's matches."))
    return redirect("night", slug)


@never_cache
@require_http_methods(["GET", "POST"])
def member_link(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    if request.method == "GET":
        return render(request, "clubs/member_link.html", {"club": club, "tab": "settings"})
    off = "off" in request.POST
    question = Question(
        _("Turn the members' link off?") if off else _("Replace the members' link?"),
        _("Every phone that came in by the present link stops scoring, even in a match."),
        yes=_("Turn the link off") if off else _("Replace the link"),
        back=request.path,
    )
    with asking(request, question if club.member_key else None):
        (end_member_link if off else replace_member_link)(club=club, by=actor)
    return redirect(request.path)
