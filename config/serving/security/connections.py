"""Limits that uvicorn lacks: on the size of a request's head, and on clients that stall."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LONGEST_HEAD = 64 * 1024
SLOWEST_HEAD_SECONDS = 20
LONGEST_STALL_SECONDS = 60
_TOO_LONG = f"The address and headers are too long. The limit is {LONGEST_HEAD // 1024} KB."


class BoundedProtocol(HttpToolsProtocol):
    _head: int | None = None
    """How much of a head has arrived, while it is unfinished."""
    _head_timer: asyncio.TimerHandle | None = None
    _stall_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_a_head()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in filter(None, (self._head_timer, self._stall_timer)):
            timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # A header reaches no callback until it ends, so count what arrives in the middle of one.
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)
        if self._too_long() and not self.transport.is_closing():
            self.send_400_response(_TOO_LONG)
        elif self.cycle is None or self.cycle.response_complete:
            self._expect_a_head()  # any byte stops uvicorn's own timer for an idle connection

    def on_message_begin(self) -> None:
        self._head = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if self._too_long():
            raise ValueError(_TOO_LONG)
        self._head = None
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
        super().on_headers_complete()

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(_TOO_LONG if self._too_long() else msg)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._drop_if_stalled(unsent_before=None)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall_timer:
            self._stall_timer.cancel()

    def _expect_a_head(self) -> None:
        if self._head_timer is None:
            self._head_timer = self.loop.call_later(SLOWEST_HEAD_SECONDS, self.transport.close)

    def _drop_if_stalled(self, unsent_before: int | None) -> None:
        """A slow client may take as long as it likes, while it is taking something."""
        unsent = self.transport.get_write_buffer_size()
        if unsent_before is not None and unsent >= unsent_before:
            self.transport.abort()
        else:
            later = self.loop.call_later
            self._stall_timer = later(LONGEST_STALL_SECONDS, self._drop_if_stalled, unsent)

    def _too_long(self) -> bool:
        return self._head is not None and self._head > LONGEST_HEAD
