"""Server-Sent Events as an ASGI app beside Django, whose own views would hold a thread each."""

import asyncio
import io
import json
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.db.transactions import Unavailable, outage_behind
from core.errors import Invalid, Refusal, TooFast
from core.live.feeds import Feed
from core.live.hub import Hub
from core.live.viewers import GZIP_HEADER, Ticket, Viewer
from core.web.refusals import sentence

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    # With "*", a browser shows no other site an answer to a request that had cookies.
    (b"access-control-allow-origin", b"*"),
]
STREAM_HEADERS = [
    *_HEADERS,
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),
]
# All that a feed may depend on, besides the address. The rest is not kept for each viewer.
_TELLING_HEADERS = {b"host", b"authorization", b"cookie", b"accept-language"}
GOODBYE_SECONDS = 0.5


@dataclass(frozen=True)
class Streams:
    hub: Hub
    feed_for: Callable[[HttpRequest], Feed]
    """Django's middleware never sees a stream, so this makes every check, or raises a refusal."""
    most: int
    most_at_one_address: int

    async def serve(self, scope: Scope, receive: Receive, send: Send, *, address: str) -> None:
        ticket = self._ticket(scope, address)
        try:
            self._check_room(address)
            feed = await self.hub.admit(ticket)
            self._check_room(address)  # others may have come in meanwhile
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else outage_behind(error)
            if refusal is None:
                raise
            await refuse(send, refusal)
            return
        gzipped = feed.for_page and b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        headers = [*STREAM_HEADERS, (b"content-encoding", b"gzip")] if gzipped else STREAM_HEADERS
        with self.hub.watching(feed, ticket) as viewer:
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            chores = [
                asyncio.create_task(_pass_on(viewer, send, gzipped=gzipped)),
                asyncio.create_task(_close_when_gone(viewer, receive)),
            ]
            try:
                await viewer.closed.wait()
            finally:
                for chore in chores:
                    chore.cancel()
        with suppress(TimeoutError):  # a reader that has stalled will not take even this
            await asyncio.wait_for(send({"type": "http.response.body"}), GOODBYE_SECONDS)

    def _ticket(self, scope: Scope, address: str) -> Ticket:
        headers = tuple(header for header in scope["headers"] if header[0] in _TELLING_HEADERS)

        def admit() -> Feed:
            request = ASGIRequest({**scope, "headers": headers}, io.BytesIO())
            try:
                return self.feed_for(request)
            except SuspiciousOperation as error:
                raise Invalid(_("That request could not be understood.")) from error

        return Ticket((scope["path"], scope["query_string"], headers), admit, address)

    def _check_room(self, address: str) -> None:
        if self.hub.viewers_at[address] >= self.most_at_one_address:
            raise TooFast(_("Too many live pages are open from this address. Close some."))
        if self.hub.viewer_count >= self.most:
            raise Unavailable(_("Too many people are watching just now. Try again in a moment."))


async def refuse(send: Send, refusal: Refusal) -> None:
    headers = [*_HEADERS, (b"content-type", b"application/json")]
    if refusal.status in (429, 503):
        headers.append((b"retry-after", b"2"))
    body = json.dumps({"detail": sentence(refusal)}).encode()
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _pass_on(viewer: Viewer, send: Send, *, gzipped: bool) -> None:
    opening = GZIP_HEADER
    while (chunk := await viewer.unread.get()) and not viewer.closed.is_set():
        body = opening + chunk.deflated if gzipped else chunk.plain
        await send({"type": "http.response.body", "body": body, "more_body": True})
        opening = b""


async def _close_when_gone(viewer: Viewer, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    viewer.close()
