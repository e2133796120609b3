"""An HTTP client light enough to share two cores with the server that it measures."""

import asyncio
import gzip
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic, perf_counter
from typing import Any

import httptools

PATIENCE = 120
IDLE_SECONDS = 60  # the server hangs up after 75
GZIP_HEADER_BYTES = 10
Headers = dict[str, str]


def bearer(secret: str) -> Headers:
    return {"Authorization": f"Bearer {secret}"}


def browser(language: str = "en") -> Headers:
    return {"Accept-Encoding": "gzip", "Accept-Language": language}


def request(method: str, path: str, body: object = None, headers: Headers | None = None) -> bytes:
    fields = {"Host": "127.0.0.1", **(headers or {})}
    if body is not None and not isinstance(body, bytes):
        body, fields["Content-Type"] = json.dumps(body).encode(), "application/json"
    if body is not None:
        fields["Content-Length"] = str(len(body))
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + (body or b"")


@dataclass
class Answer:
    status: int = 0
    headers: dict[bytes, bytes] = field(default_factory=dict)
    body: bytes = b""

    @property
    def text(self) -> bytes:
        return gzip.decompress(self.body) if b"content-encoding" in self.headers else self.body


class _Socket(asyncio.Protocol):
    def __init__(self, port: int) -> None:
        self.port = port
        self.transport: asyncio.Transport | None = None
        self.answer = Answer()

    async def connect(self) -> asyncio.Transport:
        self.parser = httptools.HttpResponseParser(self)
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", self.port)
        return self.transport

    def data_received(self, data: bytes) -> None:
        self.parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self.answer.headers[name] = value

    def on_body(self, body: bytes) -> None:
        self.answer.body += body

    def close(self) -> None:
        if self.transport:
            self.transport.abort()


class Client(_Socket):
    """One kept-alive connection. Any answer of 400 or more is an error."""

    _used = 0.0

    async def send(self, message: bytes) -> Answer:
        if self.transport is None or monotonic() - self._used > IDLE_SECONDS:
            self._done: asyncio.Future[None] | None = None
            self.close()
            await self.connect()
        assert self.transport
        self.answer, self._done = Answer(), asyncio.get_running_loop().create_future()
        self.transport.write(message)
        await self._done
        self._used = monotonic()
        assert self.answer.status < 400, (message[:80], self.answer.status, self.answer.text[:300])
        return self.answer

    async def api(self, method: str, path: str, body: object = None, secret: str = "") -> Any:
        message = request(method, f"/api/v1/{path}", body, bearer(secret) if secret else None)
        return json.loads((await self.send(message)).body)

    def on_message_complete(self) -> None:
        assert self._done
        self.answer.status = self.parser.get_status_code()
        self._done.set_result(None)

    def connection_lost(self, error: Exception | None) -> None:
        if self._done and not self._done.done():
            self._done.set_exception(ConnectionError("The server hung up."))


class Viewer(_Socket):
    """An open stream. Each HTTP chunk is one event, and only the latest is kept."""

    def __init__(self, port: int, path: str, headers: Headers | None = None) -> None:
        super().__init__(port)
        self.path, self.headers = path, headers
        self.chunk = b""
        self.heard_at = 0.0
        self.events = self.bytes = 0
        self.dropped = self._begun = False
        self.on_event: Callable[[], object] = lambda: None

    async def open(self) -> "Viewer":
        """Returns once the present state has arrived."""
        first = asyncio.Event()
        self.on_event = first.set
        (await self.connect()).write(request("GET", self.path, headers=self.headers))
        await asyncio.wait_for(first.wait(), PATIENCE)
        assert self.parser.get_status_code() == 200, (self.path, self.chunk)
        return self

    @property
    def event(self) -> bytes:
        return self._plain(self.chunk)

    def on_chunk_complete(self) -> None:
        chunk, self.answer.body = self.answer.body, b""
        if not self._begun and b"content-encoding" in self.answer.headers:
            chunk = chunk[GZIP_HEADER_BYTES:]
        self._begun = True
        if chunk and not (len(chunk) < 40 and b"ping" in self._plain(chunk)):
            self.chunk, self.heard_at = chunk, perf_counter()
            self.events += 1
            self.bytes += len(chunk)
            self.on_event()

    def on_message_complete(self) -> None:
        self.dropped = True

    def connection_lost(self, error: Exception | None) -> None:
        self.dropped = True

    def _plain(self, chunk: bytes) -> bytes:
        if b"content-encoding" not in self.answer.headers:
            return chunk
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(chunk)
