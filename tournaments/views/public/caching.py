"""Sharing a finished, compressed page between the readers who would all get the same one.

Nothing is ever invalidated. Every request reads the tournament's version from the database, so a
page is out of date at the commit of a change, in every process.
"""

import gzip
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from hashlib import blake2b
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from clubs.models import Visibility
from core.web.sharing import offer
from tournaments.computed import STANDINGS
from tournaments.presenters.public.showing import Showing, showing_for

View = Callable[..., HttpResponse]
Version = tuple[object, ...]

MOST_PAGES = 256

# What `selectors.version_of` reads, and the club's visibility with it. In SQL, because building
# the query through the ORM takes longer than all the rest of the request.
_VERSION = """
    SELECT t.revision, s.wanted, s.computed, {hands}
    FROM tournaments_tournament t
    JOIN clubs_club c ON c.id = t.club_id
    LEFT JOIN scoring_snapshot s ON s.kind = %s AND s.subject = CAST(t.id AS TEXT)
    WHERE t.public_id = %s AND c.visibility <> %s
"""
_RESULTS_VERSION = _VERSION.format(hands="0")
_HANDS_VERSION = _VERSION.format(
    hands="(SELECT SUM(m.revision) FROM scoring_match m WHERE m.event = t.public_id)"
)


@dataclass(frozen=True)
class _Page:
    version: Version
    plain: bytes
    gzipped: bytes
    etag: str

    @classmethod
    def of(cls, version: Version, content: bytes) -> "_Page":
        etag = f'W/"{blake2b(content, digest_size=12).hexdigest()}"'
        return cls(version, content, gzip.compress(content, 6), etag)

    def answer(self, request: HttpRequest) -> HttpResponse:
        headers = {"ETag": self.etag, "Vary": "Accept-Encoding, Cookie"}
        if request.META.get("HTTP_IF_NONE_MATCH") == self.etag:
            return HttpResponseNotModified(headers=headers)
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            return HttpResponse(self.gzipped, headers={**headers, "Content-Encoding": "gzip"})
        return HttpResponse(self.plain, headers=headers)


@dataclass
class _Shelf:
    """Holds the latest rendering of one page. A crowd waits at the lock for one of them."""

    page: _Page | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(MOST_PAGES)
def _shelf(*all_that_a_page_varies_by: object) -> _Shelf:
    return _Shelf()


def public_page(*, shows_hands: bool = False) -> Callable[[View], View]:
    """For a view of `(request, showing)` that answers with HTML or raises a refusal."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def serve(request: HttpRequest, tournament_id: str, **arguments: Any) -> HttpResponse:
            def render() -> HttpResponse:
                return view(request, showing_for(request, tournament_id), **arguments)

            holds_card = False
            if settings.SESSION_COOKIE_NAME in request.COOKIES:
                reader = showing_for(request, tournament_id)
                if _is_known(request, reader):
                    return view(request, reader, **arguments)
                holds_card = reader.holds_card
            version = _version(tournament_id, shows_hands) if _asks_plainly(request) else None
            if version is None:
                return render()
            shelf = _shelf(request.path, request.get_host(), get_language(), holds_card)
            with shelf.lock:
                if shelf.page is None or shelf.page.version != version:
                    shelf.page = _Page.of(version, render().content)
                page = shelf.page
            offer(request, stands=lambda: _version(tournament_id, shows_hands) == version)
            return page.answer(request)

        return serve

    return decorate


def _is_known(request: HttpRequest, reader: Showing) -> bool:
    return reader.insider or request.user.is_authenticated


def _asks_plainly(request: HttpRequest) -> bool:
    """A query or a waiting message would be written into the page."""
    return not request.META.get("QUERY_STRING") and not (request.COOKIES and get_messages(request))


def _version(tournament_id: str, shows_hands: bool) -> Version | None:
    """None if there is no such tournament, or its club is private."""
    with connection.cursor() as cursor:
        query = _HANDS_VERSION if shows_hands else _RESULTS_VERSION
        cursor.execute(query, [STANDINGS.kind, tournament_id, Visibility.PRIVATE.value])
        version: Version | None = cursor.fetchone()
    return version
