"""The ASGI application: streams go to the hub, and everything else to Django in thread pools."""

import asyncio
import re
from collections.abc import Mapping
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from django.utils.translation import gettext as _
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from config.serving.background import Background
from config.serving.copies import Copies
from config.serving.feeds import feed_for
from config.serving.lanes import Lane
from config.serving.security.bodies import MEGABYTE, largest_body
from config.serving.security.rate_limits import network_of
from config.serving.security.sockets import MOST_STREAMS_AT_ONE_ADDRESS, room_for_streams
from core.db.transactions import Unavailable
from core.live.streams import Receive, Scope, Send, Streams, refuse
from core.precedence import hands_first

READS = {"GET", "HEAD", "OPTIONS"}
TO_A_MATCH = re.compile(r"/(api/v1/matches|m)/[^/]+/")
UPLOADS_AT_ONCE = 8
SLOWEST_BODY_SECONDS = 300


class Router:
    streams: Streams

    def __init__(self) -> None:
        django: Any = get_wsgi_application()
        reverse("home")  # imports every view now, so that the first visitor does not wait for it
        # Separate pools, so that no write waits behind readers, and no hand behind an upload.
        readers: Any = WSGIMiddleware(django, workers=settings.READ_THREADS)
        self._readers = Copies(readers, readers.executor)
        self._writers = Lane(django, settings.WRITE_THREADS, "kaboot-writing")
        self._scorers = Lane(django, settings.SCORING_THREADS, "kaboot-scoring")
        self._uploads: set[int] = set()
        route: Any = self._route
        proxies = settings.TRUSTED_PROXIES
        self._entrance: Any = ProxyHeadersMiddleware(route, proxies) if proxies else route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        for end in ("client", "server"):
            # A socket that listens on "::" gives each IPv4 address in IPv6's form.
            if scope.get(end) and "." in scope[end][0]:
                scope[end] = (scope[end][0].removeprefix("::ffff:"), scope[end][1])
        if settings.HTTPS:
            # Kaboot has no TLS of its own, so this came by a proxy. A trusted one may say "http".
            scope["scheme"] = "https"
        await self._entrance(scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and scope["path"].startswith("/live/"):
            address = network_of(scope["client"][0]) if scope.get("client") else ""
            await self.streams.serve(scope, receive, send, address=address)
        elif scope["method"] in READS:
            await self._readers(scope, _no_body, send)
        else:
            try:
                await self._write(scope, receive, send)
            finally:
                self._uploads.discard(id(scope))

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        background = Background()
        most = room_for_streams()
        at_one_address = MOST_STREAMS_AT_ONE_ADDRESS if settings.RATE_LIMITS else most
        self.streams = Streams(background.hub, feed_for, most, at_one_address)
        background.start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        background.stop()
        await send({"type": "lifespan.shutdown.complete"})

    async def _write(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Read the whole body first: a slow phone then holds no thread."""
        try:
            async with asyncio.timeout(SLOWEST_BODY_SECONDS):
                length, body = await self._read_body(scope, receive)
        except ConnectionAbortedError:
            return
        except TimeoutError:
            await refuse(send, Unavailable(_("That took too long to arrive. Send it again.")))
            return
        except Unavailable as refusal:
            await refuse(send, refusal)
            return
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % length))
        scope = {**scope, "headers": headers}
        if TO_A_MATCH.match(scope["path"]):
            with hands_first.taken():
                await self._scorers.serve(scope, body, send)
        else:
            await self._writers.serve(scope, body, send)

    async def _read_body(self, scope: Scope, receive: Receive) -> tuple[int, bytes]:
        """Its length and itself. One that is too large is left out, and Django refuses it."""
        largest = largest_body(scope["path"])
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        body = bytearray()
        while (length := max(declared, len(body))) <= largest:
            if len(body) > MEGABYTE:
                self._count_upload(scope)
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            body += message.get("body", b"")
            if not message.get("more_body"):
                return len(body), bytes(body)
        return length, b""

    def _count_upload(self, scope: Scope) -> None:
        """Large bodies are held in memory, so only a few may be."""
        self._uploads.add(id(scope))
        if len(self._uploads) > UPLOADS_AT_ONCE:
            self._uploads.discard(id(scope))
            raise Unavailable(_("Too many files are arriving at once. Try again in a moment."))


async def _no_body() -> Mapping[str, Any]:
    return {"type": "http.request"}
