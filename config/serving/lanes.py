"""A pool of threads that answers writes."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ

from core.live.streams import Scope, Send


class Lane:
    """Django behind ASGI, for a request whose body is at hand and whose answer is sent whole.

    a2wsgi would stop the thread three times for the event loop to take each part of the answer.
    """

    def __init__(self, django: WSGIApplication, threads: int, name: str) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def serve(self, scope: Scope, body: bytes, send: Send) -> None:
        loop = asyncio.get_running_loop()
        start, answer = await loop.run_in_executor(self._threads, self._answer, scope, body)
        await send(start)
        await send({"type": "http.response.body", "body": answer})

    def _answer(self, scope: Any, body: bytes) -> tuple[dict[str, Any], bytes]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        response: Any = self._django(environ, start_response)
        try:
            return start, b"".join(response)
        finally:
            response.close()
