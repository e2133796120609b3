"""A match's own pages: to watch it, to score it, to share it, and to read its history."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from clubs.access import Actor, actor_of, keep_keys, require_role
from clubs.models import Role, Visibility
from core.errors import Forbidden
from core.web.htmx import HtmxRequest, wants_fragment
from scoring.access import check_kept, holds_key, match_to_watch, may_adjust, may_score, may_see_key
from scoring.models import Match
from scoring.presenters.board import Board
from scoring.presenters.history import Historian, changes_of
from scoring.presenters.pad import pad_for
from scoring.presenters.posters import match_poster
from scoring.selectors.sheets import load_sheet
from scoring.services.keys import replace_key
from scoring.services.rematches import latest_at_table
from scoring.views.recent import remember


def page_context(
    request: HttpRequest, actor: Actor, match: Match, *, scoring: bool
) -> dict[str, object]:
    board = Board(load_sheet(match), insider=scoring, scoring=scoring)
    insider = scoring or may_score(actor, match)
    return {
        "match": match,
        "board": board,
        "pad": pad_for(board, request.POST or request.GET) if scoring else None,
        "masthead": board.fragments("masthead", request),
        "top": board.fragments("top", request),
        "dock": board.fragments("dock", request),
        "may_score": insider,
        "may_edit": insider and (not match.event or actor.has_role(match.club, Role.ORGANISER)),
        "may_adjust": scoring and board.rules.scores_points and may_adjust(actor, match),
        "shows_club": _shows_club(actor, match),
    }


def _shows_club(actor: Actor, match: Match) -> bool:
    club = match.club
    return actor.may_read(club) and (
        club.visibility == Visibility.PUBLIC or may_score(actor, match)
    )


@require_safe
def watch(request: HttpRequest, match_id: str) -> HttpResponse:
    actor = actor_of(request)
    match = match_to_watch(actor, match_id, even_deleted=True)
    if match.deleted_at:
        context = {
            "match": match,
            "top": Board(load_sheet(match), insider=False).fragments("top", request),
            "has_table": latest_at_table(match) != match,
            "may_restore": actor.has_role(match.club, Role.ORGANISER),
            "shows_history": actor.has_role(match.club),
        }
        return render(request, "scoring/deleted.html", context, status=404)
    page = render(request, "scoring/watch.html", page_context(request, actor, match, scoring=False))
    return remember(request, page, match=match)


@never_cache
@require_safe
def score(request: HtmxRequest, match_id: str) -> HttpResponse:
    actor = actor_of(request)
    match = match_to_watch(actor, match_id, even_deleted=True)
    if match.deleted_at and latest_at_table(match) != match:
        messages.info(request, _("That match was deleted. You are back at its table."))
        return redirect("match-next", match_id)
    if match.deleted_at or not may_score(actor, match):
        return redirect(match)
    context = page_context(request, actor, match, scoring=True)
    if wants_fragment(request):
        pad = render(request, "scoring/pad.html", context)
        if request.headers.get("Kaboot-Pad") != Board.version:
            pad["HX-Refresh"] = "true"  # the page has been open since before an upgrade
        return pad
    club = match.club if context["shows_club"] else None
    return remember(request, render(request, "scoring/score.html", context), match=match, club=club)


@never_cache
@require_safe
def take_key(request: HttpRequest, match_id: str, key: str) -> HttpResponse:
    """Keep the key and leave its address, so that copying the address bar shares only a view."""
    holder = Actor(keys=frozenset({key}))
    match = match_to_watch(holder, match_id, even_deleted=True)
    if not holder.holds(match.key):
        raise Forbidden(
            _("This scoring link is not right. Scan the code again, or ask for a new link.")
        )
    keep_keys(request, key)
    return redirect("match-score", match_id)


@never_cache
@require_safe
def follow(request: HttpRequest, match_id: str) -> HttpResponse:
    """Carry a watcher or a scorer on to the match now being played at this table."""
    actor = actor_of(request)
    match = match_to_watch(actor, match_id, even_deleted=True)
    latest = latest_at_table(match)
    if not may_score(actor, match):
        return redirect(latest)
    # Only a key leads to a key. One that came through a role would outlast the role.
    if latest != match and holds_key(actor, match):
        keep_keys(request, latest.key)
    return redirect("match" if "watch" in request.GET else "match-score", latest.public_id)


@never_cache
@require_safe
def share(request: HttpRequest, match_id: str) -> HttpResponse:
    actor = actor_of(request)
    match = match_to_watch(actor, match_id)
    context = {
        "match": match,
        "back": way_back(actor, match),
        "poster": match_poster(match),
        "shows_key": not match.event and may_see_key(actor, match),
        "may_replace_key": actor.has_role(match.club, Role.ORGANISER),
        "shows_club": _shows_club(actor, match),
    }
    return render(request, "scoring/share.html", context)


@never_cache
@require_http_methods(["GET", "POST"])
def new_key(request: HttpRequest, match_id: str) -> HttpResponse:
    actor = actor_of(request)
    match = match_to_watch(actor, match_id)
    require_role(actor, match.club, Role.ORGANISER)
    back = reverse("match-share", args=[match_id])
    if request.method == "GET":
        return render(request, "scoring/replace_key.html", {"match": match, "back": back})
    replace_key(match_id=match_id, by=actor)
    messages.success(request, _("The old link no longer works. Here is the new one."))
    return redirect(back)


@require_safe
def history(request: HttpRequest, match_id: str) -> HttpResponse:
    actor = actor_of(request)
    match = match_to_watch(actor, match_id, even_deleted=True)
    if not actor.has_role(match.club):
        check_kept(match)
    historian = Historian(match, actor)
    entries = [
        (
            change.at,
            historian.who(change),
            historian.title(change),
            *historian.before_and_after(change),
        )
        for change in changes_of(match).reverse()
    ]
    context = {"match": match, "back": way_back(actor, match), "entries": entries}
    return render(request, "scoring/history.html", context)


def way_back(actor: Actor, match: Match) -> str:
    return reverse("match-score" if may_score(actor, match) else "match", args=[match.public_id])
