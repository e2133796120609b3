"""Threads kept for writes to a match, so that no hand waits behind a sign-in or an upload."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ

from scoring.live.streams import Receive, Scope, Send
from scoring.precedence import hands_first


class Lane:
    """Django behind ASGI, for a request whose `body` is in its scope and whose answer is small.

    a2wsgi would stop the thread three times for the event loop to take each part of the answer.
    """

    def __init__(self, django: WSGIApplication, threads: int) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="kaboot-scoring")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        with hands_first.taken():
            start, body = await loop.run_in_executor(self._threads, self._answer, scope)
            await send(start)
            await send({"type": "http.response.body", "body": body})

    def _answer(self, scope: Any) -> tuple[dict[str, Any], bytes]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        environ: Any = build_environ(scope, io.BytesIO(scope["body"]))  # type: ignore[arg-type]
        response: Any = self._django(environ, start_response)
        try:
            return start, b"".join(response)
        finally:
            response.close()
