"""The bookmark that a player sets with "This is me". It is a cookie, and gives no rights.

It holds a club's slug with each player's id, so it opens only what that address would open. It is
not hidden from scripts, since app.js marks the player's rows by it.
"""

import re
from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access import actor_of, club_for
from clubs.models import Club, Player
from core.errors import NotFound
from rankings.presenters.me import Me
from rankings.selectors.players import player_to_show

_COOKIE = "me"
_BOOKMARK = re.compile(r"([\w-]+):(\d{1,18})", re.ASCII)
_MOST = 4


@require_safe
def bookmark(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """A link, like the choice of language, so that a public page needs no form or token."""
    actor = actor_of(request)
    club = club_for(actor, slug)
    player = player_to_show(club, pk, insider=actor.has_role(club))
    kept = {other: pk for other, pk in _read(request).items() if other != slug}
    if "forget" not in request.GET:
        kept = {slug: player.pk} | kept
        messages.success(request, _("On this phone, the home page now opens with your table."))
    response = redirect("player", slug, player.pk)
    response.set_cookie(
        _COOKIE,
        ".".join(f"{slug}:{pk}" for slug, pk in list(kept.items())[:_MOST]),
        max_age=settings.SESSION_COOKIE_AGE if kept else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


def bookmarked_in(request: HttpRequest, club: Club, *, insider: bool) -> Player | None:
    with suppress(KeyError, NotFound):
        return player_to_show(club, _read(request)[club.slug], insider=insider)
    return None


def bookmarks(request: HttpRequest) -> list[Me]:
    """One for each club, the latest first, less those that this browser may no longer read."""
    actor, found = actor_of(request), []
    for slug, pk in _read(request).items():
        with suppress(NotFound):
            insider = actor.has_role(club := club_for(actor, slug))
            found.append(Me(player_to_show(club, pk, insider=insider), insider))
    return found


def _read(request: HttpRequest) -> dict[str, int]:
    pairs = _BOOKMARK.findall(request.COOKIES.get(_COOKIE, ""))
    return {slug: int(pk) for slug, pk in pairs[:_MOST]}
