"""What a match shows beyond its own pages: a poster for a chat, and a scoreboard for a stream."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access import Actor, actor_of
from clubs.services.tokens import find_token
from core.errors import Forbidden
from core.sharing.posters import Poster
from core.web.languages import language_asked
from scoring.access import match_to_watch
from scoring.models import Match
from scoring.presenters.posters import match_poster
from scoring.presenters.scoreboard import scoreboard_html


def poster(request: HttpRequest, actor: Actor, match_id: str) -> Poster:
    return match_poster(match_to_watch(actor, match_id))


@require_safe
def scoreboard(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_to_watch(broadcaster(request, actor_of(request)), match_id, even_deleted=True)
    return scoreboard_page(request, match, f"/live/matches/{match_id}/scoreboard/")


def scoreboard_page(request: HttpRequest, match: Match | None, stream: str) -> HttpResponse:
    query = {"page": "scoreboard"}
    if "token" in request.GET:
        query["token"] = request.GET["token"]
    with translation.override(language_asked(request)):
        context = {"live": scoreboard_html(match), "stream": f"{stream}?{urlencode(query)}"}
        return render(request, "scoring/scoreboard.html", context)


def broadcaster(request: HttpRequest, actor: Actor) -> Actor:
    """A streaming program can neither sign in nor send a header, so it has `?token=`."""
    if "token" not in request.GET:
        return actor
    token = find_token(request.GET["token"])
    if token is None or not token.read_only:
        raise Forbidden(_("A scoreboard takes a read-only token. Make one on your account's page."))
    return Actor(token.account, read_only=True)
