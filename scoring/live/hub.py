"""The viewers in this process. It runs on the event loop, with no thread for any of them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from django.db import close_old_connections

from clubs import bus
from clubs.bus import Event, Notice
from scoring.live.feeds import Feed

logger = logging.getLogger(__name__)
T = TypeVar("T")

HEARTBEAT_SECONDS = 15
MOST_UNREAD = 64
# A browser's script cannot see a comment, and a program should not be bothered with an event.
PAGE_HEARTBEAT = b"event: ping\ndata: .\n\n"
HEARTBEAT = b": ping\n\n"


class Viewer:
    def __init__(self) -> None:
        self.unread: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.seen: bytes | None = None
        self.closed = False

    def send(self, chunk: bytes) -> None:
        if self.unread.qsize() >= MOST_UNREAD:
            self.close()  # too slow; it will reconnect and start from the present
        elif not self.closed:
            self.unread.put_nowait(chunk)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.unread.put_nowait(None)


class Channel:
    """One feed and its viewers."""

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.viewers: set[Viewer] = set()
        self.latest_id = 0
        self.stale = False
        self.rendering: asyncio.Task[None] | None = None

    def show(self, event: Event) -> None:
        if self.feed.takes_events and event.id < self.latest_id:
            return  # overtaken by a newer one
        self.latest_id = event.id
        chunk = event.encode()
        for viewer in self.viewers:
            if viewer.seen != chunk:
                viewer.seen = chunk
                viewer.send(chunk)

    def close(self) -> None:
        for viewer in self.viewers:
            viewer.close()


class Hub:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="kaboot-live")
        self._channels: dict[Feed, Channel] = {}
        self._by_topic: dict[str, set[Channel]] = defaultdict(set)
        self._heartbeat = asyncio.create_task(self._beat())
        self.closed = False
        bus.listeners.append(self.hear)

    @property
    def viewer_count(self) -> int:
        return sum(len(channel.viewers) for channel in list(self._channels.values()))

    def hear(self, notice: Notice) -> None:
        """Take a notice from any thread."""
        if notice.topic in self._by_topic:
            self._loop.call_soon_threadsafe(self._act_on, notice)

    @contextmanager
    def watching(self, feed: Feed) -> Iterator[Viewer]:
        channel = self._channels.setdefault(feed, Channel(feed))
        for topic in feed.topics:
            self._by_topic[topic].add(channel)
        viewer = Viewer()
        channel.viewers.add(viewer)
        if self.closed:
            viewer.close()
        self._refresh(channel)
        try:
            yield viewer
        finally:
            channel.viewers.discard(viewer)
            if not channel.viewers:
                self._forget(channel)

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Run database work without keeping a connection from the pool."""

        def run() -> T:
            try:
                return work()
            finally:
                close_old_connections()

        return await self._loop.run_in_executor(self._threads, run)

    def close(self) -> None:
        """End every stream. The server cannot shut down while one is open."""
        if not self.closed:
            self.closed = True
            bus.listeners.remove(self.hear)
            self._heartbeat.cancel()
            for channel in self._channels.values():
                channel.close()

    def _act_on(self, notice: Notice) -> None:
        for channel in self._by_topic.get(notice.topic, ()):
            if notice.close:
                channel.close()
            elif notice.event and channel.feed.takes_events:
                channel.show(notice.event)
            else:
                self._refresh(channel)

    def _refresh(self, channel: Channel) -> None:
        channel.stale = True
        if channel.rendering is None or channel.rendering.done():
            channel.rendering = asyncio.create_task(self._render(channel))

    async def _render(self, channel: Channel) -> None:
        """Changes that arrive during a rendering share the next one."""
        while channel.stale and channel.viewers:
            channel.stale = False
            try:
                channel.show(await self.in_thread(channel.feed.render))
            except Exception:
                logger.exception("Could not render a stream, so its viewers will reconnect")
                channel.close()
                return

    def _forget(self, channel: Channel) -> None:
        del self._channels[channel.feed]
        for topic in channel.feed.topics:
            self._by_topic[topic].discard(channel)
            if not self._by_topic[topic]:
                del self._by_topic[topic]

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for channel in self._channels.values():
                for viewer in channel.viewers:
                    viewer.send(PAGE_HEARTBEAT if channel.feed.for_page else HEARTBEAT)
