"""The viewers in this process. It runs on the event loop, with no thread for any of them."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from django.db import close_old_connections

from core.db.transactions import outage_behind
from core.errors import Refusal
from core.jobs.precedence import hands_first
from core.live import bus
from core.live.bus import Event, Notice
from core.live.feeds import Feed
from core.live.freshness import changed_at
from core.live.viewers import Channel, Chunk, Ticket, Viewer

logger = logging.getLogger(__name__)
T = TypeVar("T")

HEARTBEAT_SECONDS = 15
# A feed rests this many times as long as it took, so that watching never crowds out scoring.
REST = 4
LONGEST_REST_SECONDS = 2
# A browser's script cannot see a comment, and a program should not be bothered with an event.
PAGE_HEARTBEAT = Chunk(b"event: ping\ndata: .\n\n")
HEARTBEAT = Chunk(b": ping\n\n")


class Hub:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._access_pool = ThreadPoolExecutor(1, thread_name_prefix="kaboot-access")
        self._render_pool = ThreadPoolExecutor(2, thread_name_prefix="kaboot-render")
        self._channels: dict[Feed, Channel] = {}
        self._by_topic: dict[str, set[Channel]] = defaultdict(set)
        self._heartbeat = asyncio.create_task(self._beat())
        self._missed = False
        self._catching_up: asyncio.Task[None] | None = None
        self.closed = False
        self.viewer_count = 0
        self.viewers_at: Counter[str] = Counter()
        self._access_changes = 0
        bus.listeners.append(self.hear)
        bus.audiences.append(self.takes_events)

    def hear(self, notice: Notice) -> None:
        """Take a notice from any thread."""
        if notice.close or notice.topic == bus.EVERYTHING or notice.topic in self._by_topic:
            self._loop.call_soon_threadsafe(self._act_on, notice)

    def takes_events(self, topic: str) -> bool:
        """Ask from any thread."""
        return any(each.feed.takes_events for each in tuple(self._by_topic.get(topic, ())))

    @contextmanager
    def watching(self, feed: Feed, ticket: Ticket) -> Iterator[Viewer]:
        channel = self._channels.setdefault(feed, Channel(feed))
        for topic in feed.topics:
            self._by_topic[topic].add(channel)
        viewer = Viewer(ticket)
        channel.viewers.add(viewer)
        self.viewer_count += 1
        self.viewers_at[ticket.address] += 1
        if self.closed:
            viewer.close()
        self._refresh(channel)
        try:
            yield viewer
        finally:
            channel.viewers.discard(viewer)
            self.viewer_count -= 1
            self.viewers_at[ticket.address] -= 1
            if not self.viewers_at[ticket.address]:
                del self.viewers_at[ticket.address]
            if not channel.viewers:
                self._forget(channel)

    async def admit(self, ticket: Ticket) -> Feed:
        """The ticket's feed. Start watching it without awaiting anything in between."""
        for _attempt in range(3):
            changes = self._access_changes
            feed = await self._run(self._access_pool, ticket.admit)
            if changes == self._access_changes:
                return feed
        self._loop.call_soon(self._act_on, Notice(bus.EVERYTHING))
        return feed

    def close(self) -> None:
        """End every stream. The server cannot shut down while one is open."""
        if not self.closed:
            self.closed = True
            bus.listeners.remove(self.hear)
            bus.audiences.remove(self.takes_events)
            self._heartbeat.cancel()
            for channel in self._channels.values():
                channel.close()

    async def _run(self, threads: Executor, work: Callable[[], T]) -> T:
        """Run database work without keeping a connection from the pool."""

        def run() -> T:
            try:
                return work()
            finally:
                close_old_connections()

        return await self._loop.run_in_executor(threads, run)

    def _act_on(self, notice: Notice) -> None:
        self._access_changes += notice.close
        if notice.topic == bus.EVERYTHING:
            self._missed = True
            if self._catching_up is None or self._catching_up.done():
                self._catching_up = asyncio.create_task(self._catch_up())
        for channel in self._by_topic.get(notice.topic, ()):
            if notice.close:
                channel.close()
            elif notice.event and channel.feed.takes_events:
                channel.show(notice.event)
            else:
                self._refresh(channel)

    def _refresh(self, channel: Channel) -> None:
        channel.stale, channel.changed_at = True, time.monotonic()
        if channel.rendering is None or channel.rendering.done():
            channel.rendering = asyncio.create_task(self._render(channel))

    async def _render(self, channel: Channel) -> None:
        """Changes that arrive during a rendering, or the rest after it, share the next one."""
        while channel.stale and channel.viewers:
            channel.stale = False
            began = self._loop.time()
            try:
                before = channel.latest_id
                event = await self._run(
                    self._render_pool, partial(_render_feed, channel, channel.changed_at)
                )
                if channel.latest_id == before:
                    channel.latest_id = 0  # nothing overtook it, and a restore can turn ids back
                channel.show(event)
            except Exception as error:
                _give_up(channel, error)
                return
            await asyncio.sleep(min(REST * (self._loop.time() - began), LONGEST_REST_SECONDS))

    async def _catch_up(self) -> None:
        """After missed notices: check every viewer's access again, then show them the present."""
        while self._missed and not self.closed:
            self._missed = False
            for channel in list(self._channels.values()):
                try:
                    await self._recheck(channel)
                except Exception as error:
                    _give_up(channel, error)
                else:
                    self._refresh(channel)

    async def _recheck(self, channel: Channel) -> None:
        holders = defaultdict(list)
        for viewer in channel.viewers:
            holders[viewer.ticket].append(viewer)
        for ticket, viewers in holders.items():
            with suppress(Refusal):
                if await self._run(self._access_pool, ticket.admit) == channel.feed:
                    continue
            for viewer in viewers:
                viewer.close()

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


def _render_feed(channel: Channel, changed: float) -> Event:
    hands_first.give_way()
    changed_at.set(changed)
    return channel.feed.render()


def _give_up(channel: Channel, error: Exception) -> None:
    trace = None if outage_behind(error) else error
    logger.error("A stream failed, so its viewers will reconnect: %s", error, exc_info=trace)
    channel.close()
