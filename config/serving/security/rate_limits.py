"""How often one caller may POST to a URL. A whole hall shares one address, so those are generous.

Counts are kept in the cache, which is Redis on a server. While that is down each process counts
for itself, so a limit neither blocks a request nor lapses.
"""

import hashlib
import json
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import ngettext
from rest_framework.exceptions import AuthenticationFailed

from clubs.api.authentication import bearer_of
from config.serving.errors import error

MINUTE = 60
HOUR = 60 * MINUTE


def network_of(client: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    with suppress(ValueError):
        if isinstance(parsed := ip_address(client), IPv6Address):
            return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return client


def address(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def username(request: HttpRequest) -> str:
    return _sent(request, "username")


def username_at_address(request: HttpRequest) -> str:
    return f"{address(request)} {username(request)}"


def email(request: HttpRequest) -> str:
    return _sent(request, "email")


def account(request: HttpRequest) -> str:
    if not _in_the_api(request):
        return str(request.user.pk or "")
    with suppress(AuthenticationFailed):
        if (actor := bearer_of(request)) and actor.account:
            return str(actor.account.pk)
    return ""


def anonymous_address(request: HttpRequest) -> str:
    return "" if account(request) else address(request)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int
    per: Callable[[HttpRequest], str]
    """Whose allowance a request uses. Empty if the limit does not apply to it."""
    failures_only: bool = False

    def counter(self, request: HttpRequest) -> str | None:
        if not (caller := self.per(request)):
            return None
        digest = hashlib.sha256(caller.encode(errors="replace")).hexdigest()[:32]
        return f"rate:{self.name}:{self.per.__name__}:{digest}"


SIGN_IN = (
    Limit("sign-in", 10, 10 * MINUTE, username_at_address, failures_only=True),
    Limit("sign-in", 600, 10 * MINUTE, address, failures_only=True),
    Limit("sign-in", 100, HOUR, username, failures_only=True),
)
PASSWORD_CHECK = (Limit("password", 20, 10 * MINUTE, account, failures_only=True),)
SIGN_UP = (Limit("sign-up", 1200, HOUR, address),)
PASSWORD_RESET = (Limit("reset", 5, HOUR, email), Limit("reset", 300, HOUR, address))
NEW_MATCH = (Limit("match", 1200, HOUR, anonymous_address), Limit("match", 20_000, HOUR, account))
REGISTRATION = (Limit("entry", 1200, HOUR, anonymous_address), Limit("entry", 5000, HOUR, account))
NEW_CLUB = (Limit("club", 300, HOUR, account),)
NEW_TOKEN = (Limit("token", 100, HOUR, account),)
IMPORT = (Limit("import", 300, HOUR, anonymous_address), Limit("import", 300, HOUR, account))


def _page_and_api(name: str, limits: tuple[Limit, ...]) -> dict[str, tuple[Limit, ...]]:
    return {name: limits, f"api:{name}": limits}


LIMITS = {
    "admin:login": SIGN_IN,
    **_page_and_api("sign-in", SIGN_IN),
    **_page_and_api("sign-up", SIGN_UP),
    **_page_and_api("password-reset", PASSWORD_RESET),
    **_page_and_api("password-change", PASSWORD_CHECK),
    **_page_and_api("email-change", PASSWORD_CHECK),
    **_page_and_api("account-delete", PASSWORD_CHECK),
    **_page_and_api("players-import", IMPORT),
    **_page_and_api("results-import", IMPORT),
    "api:entries-import": IMPORT,
    "desk-import": IMPORT,
    **_page_and_api("tournament-register", REGISTRATION),
    "match-start": NEW_MATCH,
    "api:matches": NEW_MATCH,
    "club-new": NEW_CLUB,
    "api:clubs": NEW_CLUB,
    "account": NEW_TOKEN,
    "api:tokens": NEW_TOKEN,
}


class RateLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        for limit in _limits_on(request):
            counter = limit.counter(request)
            if counter and _count(counter, limit.seconds) > limit.most:
                return _too_fast(request, limit)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Every try is counted first, so that guesses sent together cannot all slip through."""
        if response.status_code in ((200, 201, 204) if _in_the_api(request) else (302,)):
            for limit in _limits_on(request):
                if limit.failures_only and (counter := limit.counter(request)):
                    _count(counter, limit.seconds, -1)
        return response


def _limits_on(request: HttpRequest) -> tuple[Limit, ...]:
    if request.method == "POST" and settings.RATE_LIMITS and request.resolver_match:
        return LIMITS.get(request.resolver_match.view_name, ())
    return ()


def _count(counter: str, seconds: int, step: int = 1) -> int:
    for cache in (caches["default"], caches["process"]):
        cache.add(counter, 0, seconds)
        with suppress(ValueError):  # the counter is missing, because Redis is
            count = cache.incr(counter, step)
            if count == step:  # had it expired just then, Redis would now keep it for ever
                cache.touch(counter, seconds)
            return count
    return 0


def _too_fast(request: HttpRequest, limit: Limit) -> HttpResponse:
    minutes = limit.seconds // MINUTE
    message = ngettext(
        "There have been too many tries. Wait up to %(minutes)s minute, then try again.",
        "There have been too many tries. Wait up to %(minutes)s minutes, then try again.",
        minutes,
    )
    response = error(request, message % {"minutes": minutes}, 429)
    response["Retry-After"] = limit.seconds
    return response


def _in_the_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _sent(request: HttpRequest, field: str) -> str:
    """A field's value, with the spellings that name one account made the same."""
    text = ""
    if _in_the_api(request):
        with suppress(LookupError, RecursionError, TypeError, ValueError):
            text = str(json.loads(request.body.decode(request.encoding or "utf-8"))[field])
    else:
        text = request.POST.get(field, "")
    return unicodedata.normalize("NFKC", text.strip()[:300]).casefold()
