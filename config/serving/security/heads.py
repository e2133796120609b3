"""A limit on a request's address and headers, which uvicorn's fast parser would read for ever."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LONGEST_HEAD = 64 * 1024
_TOO_LONG = f"The address and headers are too long. The limit is {LONGEST_HEAD // 1024} KB."


class BoundedProtocol(HttpToolsProtocol):
    _head: int | None = None
    """How much of a head has arrived, while it is unfinished."""

    def data_received(self, data: bytes) -> None:
        # A header reaches no callback until it ends, so count what arrives in the middle of one.
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)
        if self._too_long() and not self.transport.is_closing():
            self.send_400_response(_TOO_LONG)

    def on_message_begin(self) -> None:
        self._head = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if self._too_long():
            raise ValueError(_TOO_LONG)
        self._head = None
        super().on_headers_complete()

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(_TOO_LONG if self._too_long() else msg)

    def _too_long(self) -> bool:
        return self._head is not None and self._head > LONGEST_HEAD
