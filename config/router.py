"""The ASGI application: streams go to the hub, and everything else to Django in thread pools."""

from collections.abc import Mapping
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from config.celery import start_embedded_worker
from scoring.live.hub import Hub
from scoring.live.streams import Receive, Scope, Send, refuse, stream
from scoring.sweep import Sweep

READS = {"GET", "HEAD", "OPTIONS"}


class Router:
    hub: Hub

    def __init__(self) -> None:
        django: Any = get_wsgi_application()
        # Two pools, so that a hand never waits behind a crowd of readers.
        self.readers: Any = WSGIMiddleware(django, workers=settings.READ_THREADS)
        self.writers: Any = WSGIMiddleware(django, workers=settings.WRITE_THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["method"] == "GET" and scope["path"].startswith("/live/"):
            await stream(self.hub, scope, receive, send)
        elif scope["method"] in READS:
            await self.readers(scope, receive, send)
        else:
            await self._write(scope, receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self.hub = Hub()
        sweep = Sweep()
        start_embedded_worker()
        sweep.start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        sweep.stop()
        self.hub.close()
        await send({"type": "lifespan.shutdown.complete"})

    async def _write(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Read the whole body first: a slow phone then holds no thread, and a2wsgi drops chunks."""
        body = bytearray()
        more = True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
                await refuse(send, 413, f"That is too large. The limit is {megabytes} MB.")
                return

        async def whole_body() -> Mapping[str, Any]:
            return {"type": "http.request", "body": bytes(body)}

        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(body)))
        await self.writers({**scope, "headers": headers}, whole_body, send)
