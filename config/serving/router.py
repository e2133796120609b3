"""The ASGI application: streams go to the hub, and everything else to Django in thread pools."""

import asyncio
import io
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from django.utils.translation import gettext as _
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from config.serving.background import Background
from config.serving.feeds import feed_for
from config.serving.security.bodies import BodyMemory, largest_body
from config.serving.security.rate_limits import network_of
from config.serving.security.sockets import MOST_STREAMS_AT_ONE_ADDRESS, room_for_streams
from config.serving.threads import DjangoThreads
from core.db.locks import LockHeld
from core.db.transactions import Unavailable
from core.jobs.precedence import hands_first
from core.live.streams import Receive, Scope, Send, Streams, refuse

READS = {"GET", "HEAD", "OPTIONS"}
TO_A_MATCH = re.compile(r"/(api/v1/matches|m)/[^/]+/")
SLOWEST_BODY_SECONDS = 300
# The pauses of a write to a match that is locked. They add up to about a minute.
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, *[1] * 60)


class Router:
    streams: Streams

    def __init__(self) -> None:
        django: Any = get_wsgi_application()
        reverse("home")  # imports every view now, so that the first visitor does not wait for it
        # Separate pools, so that no write waits behind readers, and no hand behind an upload.
        self._readers = DjangoThreads(django, settings.READ_THREADS, "kaboot-reading")
        self._writers = DjangoThreads(django, settings.WRITE_THREADS, "kaboot-writing")
        self._scorers = DjangoThreads(django, settings.SCORING_THREADS, "kaboot-scoring")
        self._bodies = BodyMemory()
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
            await self.streams.serve(scope, receive, send, address=_address(scope))
        elif scope["method"] in READS:
            await self._readers.serve(scope, b"", send)
        else:
            with self._bodies.share(_address(scope)) as grow_to:
                await self._write(scope, receive, send, grow_to)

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

    async def _write(
        self, scope: Scope, receive: Receive, send: Send, grow_to: Callable[[int], None]
    ) -> None:
        """Read the whole body first: a slow phone then holds no thread."""
        try:
            async with asyncio.timeout(SLOWEST_BODY_SECONDS):
                length, body = await _read_body(scope, receive, grow_to)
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
                await self._score(scope, body, send)
        else:
            await self._writers.serve(scope, body, send)

    async def _score(self, scope: Scope, body: bytes, send: Send) -> None:
        """One that meets a lock waits here, and leaves its thread to other clubs' hands."""
        for pause in PAUSES:
            try:
                return await self._scorers.serve(scope, body, send, patient=False)
            except LockHeld:
                await asyncio.sleep(pause)
        return await self._writers.serve(scope, body, send)


async def _read_body(
    scope: Scope, receive: Receive, grow_to: Callable[[int], None]
) -> tuple[int, bytes]:
    """Its length and itself. One that is too large is left out, and Django refuses it."""
    largest = largest_body(scope["path"])
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    body = io.BytesIO()
    while (length := max(declared, body.tell())) <= largest:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body.write(message.get("body", b""))
        grow_to(body.tell())
        if not message.get("more_body"):
            return body.tell(), body.getvalue()
    return length, b""


def _address(scope: Scope) -> str:
    return network_of(scope["client"][0]) if scope.get("client") else ""
