"""The viewers of one feed, and what each has still to read."""

import asyncio
import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property

from core.live.bus import Event
from core.live.feeds import Feed

MOST_UNREAD = 64
GZIP_HEADER = bytes([0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF])


@dataclass(frozen=True)
class Chunk:
    plain: bytes

    @cached_property
    def deflated(self) -> bytes:
        """It refers to no earlier bytes, so it fits anywhere in every viewer's gzip stream."""
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return packer.compress(self.plain) + packer.flush(zlib.Z_FULL_FLUSH)


@dataclass(frozen=True)
class Ticket:
    """What a viewer asked for, and with which credentials. Equal tickets are checked once."""

    request: Hashable
    admit: Callable[[], Feed] = field(compare=False)
    """Looks at the database as it is now, and raises a refusal if the viewer may not watch."""
    address: str = field(default="", compare=False)


class Viewer:
    def __init__(self, ticket: Ticket) -> None:
        self.ticket = ticket
        self.unread: asyncio.Queue[Chunk] = asyncio.Queue()
        self.seen: Chunk | int | None = None
        self.closed = asyncio.Event()

    def send(self, chunk: Chunk) -> None:
        if self.unread.qsize() >= MOST_UNREAD:
            self.close()  # too slow; it will reconnect and start from the present
        elif not self.closed.is_set():
            self.unread.put_nowait(chunk)

    def close(self) -> None:
        self.closed.set()


class Channel:
    """One feed and its viewers."""

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.viewers: set[Viewer] = set()
        self.latest_id = 0
        self._latest = Chunk(b"")
        self.stale, self.changed_at = False, 0.0
        self.rendering: asyncio.Task[None] | None = None

    def show(self, event: Event) -> None:
        if self.feed.takes_events and event.id < self.latest_id:
            return  # overtaken by a newer one
        self.latest_id = event.id
        chunk = Chunk(event.encode())
        if chunk == self._latest:
            chunk = self._latest  # keep what is already compressed
        self._latest = chunk
        # A page gets whatever looks different. A program gets each revision once.
        news = chunk if self.feed.for_page else event.id
        for viewer in self.viewers:
            if viewer.seen != news:
                viewer.seen = news
                viewer.send(chunk)

    def close(self) -> None:
        for viewer in self.viewers:
            viewer.close()
