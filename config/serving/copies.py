"""Answering a crowd of strangers with the answer that Django gave the first of them.

A view offers its answer by `core.web.sharing.offer`, with a way to tell whether it still stands.
That is asked after each request arrives, so a copy is never older than the request.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from django.db import Error, close_old_connections

from core.live.streams import Receive, Scope, Send
from core.web.sharing import OFFER

MOST_COPIES = 512
# All that an offered answer may depend on, besides its address.
_TELLING_HEADERS = {
    b"accept-encoding",
    b"accept-language",
    b"authorization",
    b"cookie",
    b"host",
    b"if-none-match",
}


@dataclass
class _Copy:
    start: Mapping[str, Any]
    body: bytes
    stands: Callable[[], bool]
    _check: Future[bool] | None = None

    async def still_stands(self, threads: Executor) -> bool:
        """Requests share a check that has not begun yet."""
        if self._check is None or self._check.running() or self._check.done():
            self._check = threads.submit(self._ask)
        return await asyncio.wrap_future(self._check)

    def _ask(self) -> bool:
        try:
            return self.stands()
        except Error:
            return False  # Django will meet the same fault, and explain it
        finally:
            close_old_connections()


class Copies:
    def __init__(
        self, django: Callable[[Scope, Receive, Send], Awaitable[None]], threads: Executor
    ) -> None:
        self._django, self._threads = django, threads
        self._copies: dict[bytes, _Copy] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key = _key(scope)
        copy = self._copies.get(key)
        if copy and await copy.still_stands(self._threads):
            await send(copy.start)
            await send({"type": "http.response.body", "body": copy.body})
            return
        self._copies.pop(key, None)
        sent = []

        async def note_and_send(message: Mapping[str, Any]) -> None:
            if OFFER in scope:
                sent.append(message)
            await send(message)

        await self._django(scope, receive, note_and_send)
        if sent and _is_impersonal(sent[0]):
            body = b"".join(filter(None, (message.get("body") for message in sent)))
            self._copies[key] = _Copy(sent[0], body, scope[OFFER])
            if len(self._copies) > MOST_COPIES:
                del self._copies[next(iter(self._copies))]


def _key(scope: Scope) -> bytes:
    headers = [header for header in scope["headers"] if header[0] in _TELLING_HEADERS]
    address = [scope.get(part) for part in ("method", "scheme", "server", "path", "query_string")]
    return blake2b(ascii((address, headers)).encode()).digest()


def _is_impersonal(start: Mapping[str, Any]) -> bool:
    return start["status"] in (200, 304) and b"set-cookie" not in dict(start["headers"])
