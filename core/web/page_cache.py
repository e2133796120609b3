"""The one cache of finished answers, for pages and the API and for every kind of reader.

Nothing is ever invalidated. The reader and the page's version are read from the database after
each request arrives, so a stored page is out of date at the commit of a change, in every process.
`settings.CACHED_PAGES` names the pages, by their URLs' names.
"""

import gzip
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.http.response import ResponseHeaders
from django.urls import Resolver404, resolve
from django.utils.module_loading import import_string
from django.utils.translation import get_language_from_request

from core.live.freshness import ARRIVAL

MOST_PAGES = 512
SECONDS_KEPT = 60
"""For what no version counts, such as the date, or the address of a laptop that has moved."""
_LONGEST_PATH = 200
_VARYING_HEADERS = ("HTTP_HOST", "HTTP_ORIGIN", "HTTP_HX_REQUEST")


class Version(NamedTuple):
    reader: Hashable
    """All that the page shows of who is reading. Equal readers share a page."""
    state: Hashable
    """It differs after any change to what the page shows."""


@dataclass(frozen=True)
class CachedPage:
    version: Callable[[HttpRequest, dict[str, Any]], Version | None]
    """Of the request and its URL's arguments; None for a reader who is to be refused. It is
    called before the session's and the account's middleware."""
    parameters: tuple[str, ...] = ()
    """Those of the query that the view reads. It is not shown the rest."""


@dataclass(frozen=True)
class _Stored:
    state: Hashable
    expires: float
    etag: str
    gzipped: bytes
    headers: dict[str, ResponseHeaders]
    """For each form of the answer. Nothing stands before the cache to change them."""

    def answer(self, request: HttpRequest) -> HttpResponse:
        if request.META.get("HTTP_IF_NONE_MATCH") == self.etag:
            form, response = "unchanged", HttpResponse(status=304)
        elif "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            form, response = "gzipped", HttpResponse(self.gzipped)
        else:
            form, response = "plain", HttpResponse(gzip.decompress(self.gzipped))
        response.headers = self.headers[form]
        return response


@dataclass
class _Entry:
    """The latest rendering of one page. A crowd waits at the lock for one of them to make it."""

    stored: _Stored | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class PageCacheMiddleware:
    """It stands before all other middleware, which would cost more than all that it does.

    Only a 200 is kept, under its scheme and host, so a stored answer has passed their checks.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        path = request.path_info
        route = _route(path) if request.method == "GET" and len(path) <= _LONGEST_PATH else None
        if route is None or CookieStorage.cookie_name in request.COOKIES:
            return self.get_response(request)
        page, arguments = route
        version = _version(request, page, arguments)
        if version is None:
            return self.get_response(request)
        entry = _entry(
            request.scheme,
            request.path,
            _narrow_query(request, page.parameters),
            get_language_from_request(request),
            version.reader,
            *map(request.META.get, _VARYING_HEADERS),
        )
        with entry.lock:
            stored = entry.stored
            if stored is None or stored.state != version.state or stored.expires < time.monotonic():
                response = self.get_response(request)
                # The reader may have been given a right while the page was being drawn.
                request.META.pop(ARRIVAL, None)
                after = _version(request, page, arguments)
                if not (after and after.reader == version.reader and _is_fit(request, response)):
                    return response
                stored = entry.stored = _store(response, version.state)
        return stored.answer(request)


def _version(request: HttpRequest, page: CachedPage, arguments: dict[str, Any]) -> Version | None:
    with suppress(Error):  # the view will meet the same fault, and explain it
        return page.version(request, arguments)
    return None


def _narrow_query(request: HttpRequest, parameters: tuple[str, ...]) -> str:
    """Drop the rest, such as a chat app's tracking, so that it is not written into the page."""
    if pairs := request.META.get("QUERY_STRING"):
        kept = "&".join(pair for pair in pairs.split("&") if pair.partition("=")[0] in parameters)
        request.META["QUERY_STRING"] = kept
        vars(request).pop("GET", None)
        return kept
    return ""


def _is_fit(request: HttpRequest, response: HttpResponse) -> bool:
    """A page with a form renews the reader's CSRF cookie, which can wait. A new cookie cannot."""
    renewed = (request.COOKIES.get(name) == each.value for name, each in response.cookies.items())
    return response.status_code == 200 and all(renewed)


def _store(response: HttpResponse, state: Hashable) -> _Stored:
    headers = dict(response.headers)
    content = response.content
    if headers.pop("Content-Encoding", None):
        plain, gzipped = gzip.decompress(content), content
    else:
        plain, gzipped = content, gzip.compress(content, 6)
    headers.pop("Content-Length", None)
    etag = headers["ETag"] = f'W/"{blake2b(plain, digest_size=12).hexdigest()}"'
    extras = {
        "unchanged": {},
        "gzipped": {"Content-Length": str(len(gzipped)), "Content-Encoding": "gzip"},
        "plain": {"Content-Length": str(len(plain))},
    }
    forms = {form: ResponseHeaders(headers | extra) for form, extra in extras.items()}
    return _Stored(state, time.monotonic() + SECONDS_KEPT, etag, gzipped, forms)


@lru_cache(MOST_PAGES)
def _entry(*all_that_a_page_varies_by: Hashable) -> _Entry:
    return _Entry()


@lru_cache(4 * MOST_PAGES)
def _route(path: str) -> tuple[CachedPage, dict[str, Any]] | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    page = _pages().get(match.view_name)
    return (page, match.kwargs) if page else None


@cache
def _pages() -> dict[str, CachedPage]:
    return {
        name: page for path in settings.CACHED_PAGES for name, page in import_string(path).items()
    }
