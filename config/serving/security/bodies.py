"""How large a request may be, and how much memory all those in hand may take."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.serving.errors import error
from core.db.transactions import Unavailable

MEGABYTE = 2**20
MOST_HELD = 160 * MEGABYTE
MOST_HELD_FOR_ONE_ADDRESS = 64 * MEGABYTE
NEVER_REFUSED = 8 * 1024
"""A hand fits in this many bytes, and less than that is nothing beside its connection's buffers."""


def largest_body(path: str) -> int:
    """Any page may have a file or a pasted list on it. In the API, only the imports take one."""
    json_only = path.startswith("/api/") and "/import/" not in path
    return MEGABYTE if json_only else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class BodyMemory:
    """The bytes of requests that are arriving or being answered. Use it on the event loop."""

    def __init__(self) -> None:
        self._total = 0
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def share(self, address: str) -> Iterator[Callable[[int], None]]:
        """For one request: a function to call with its size as it grows, which may refuse it."""
        held = 0

        def grow_to(size: int) -> None:
            nonlocal held
            if size <= NEVER_REFUSED:
                return
            self._add(address, size - held)
            held = size
            if self._total > MOST_HELD or self._by_address[address] > MOST_HELD_FOR_ONE_ADDRESS:
                raise Unavailable(_("Too many files are arriving at once. Try again in a moment."))

        try:
            yield grow_to
        finally:
            self._add(address, -held)

    def _add(self, address: str, size: int) -> None:
        self._total += size
        self._by_address[address] += size
        if not self._by_address[address]:
            del self._by_address[address]


class BodySizeMiddleware(MiddlewareMixin):
    """The router stops reading at the limit, and leaves the answer to this."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if not length.isdecimal() or int(length) <= (largest := largest_body(request.path_info)):
            return None
        message = _("That is too large. The limit is %(megabytes)s MB.")
        return error(request, message % {"megabytes": largest // MEGABYTE}, 413)
