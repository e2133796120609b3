"""Django behind ASGI, in a pool of threads. No thread ever waits for a client.

a2wsgi's own adapter holds a thread until the client has taken the answer, and stops it at each part
of that answer for the event loop.
"""

import asyncio
import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from django.http import FileResponse

from core.db.locks import impatiently
from core.live.freshness import ARRIVAL
from core.live.streams import Scope, Send

FILE_CHUNK = 2**16


class DjangoThreads:
    def __init__(self, django: WSGIApplication, threads: int, name: str) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def serve(self, scope: Scope, body: bytes, send: Send, *, patient: bool = True) -> None:
        """Unless patient, it raises `LockHeld` rather than wait for a row that is locked."""
        run = asyncio.get_running_loop().run_in_executor
        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        environ[ARRIVAL] = time.monotonic()
        start, content, file = await run(self._threads, self._answer, environ, patient)
        try:
            await send(start)
            while file and content:
                await send({"type": "http.response.body", "body": content, "more_body": True})
                content = await run(self._threads, _next_chunk, file)
            await send({"type": "http.response.body", "body": content})
        finally:
            if file:
                await run(self._threads, file.close)

    def _answer(
        self, environ: dict[str, Any], patient: bool
    ) -> tuple[dict[str, Any], bytes, FileResponse | None]:
        """The headers and all the content; or a long file's first chunk, and the rest of it."""
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        with nullcontext() if patient else impatiently():
            response: Any = self._django(environ, start_response)
        with ExitStack() as ending:
            ending.callback(response.close)
            if not isinstance(response, FileResponse):
                return start, b"".join(response), None
            if len(first := _next_chunk(response)) < FILE_CHUNK:
                return start, first, None
            ending.pop_all()
            return start, first, response


def _next_chunk(file: FileResponse) -> bytes:
    chunk = b""
    for piece in file:
        if len(chunk := chunk + piece) >= FILE_CHUNK:
            break
    return chunk
