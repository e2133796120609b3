"""The hub and its streams, with viewers that are as slow or as unlucky as a test needs."""

import asyncio
import functools
import time
import zlib

import pytest

from core.errors import NotFound
from core.live import bus, streams
from core.live import hub as hub_module
from core.live.bus import Event, Notice
from core.live.feeds import Feed
from core.live.hub import Hub
from core.live.viewers import GZIP_HEADER, MOST_UNREAD, Chunk


class Hall:
    """A feed whose state is a number, and phones to watch it with."""

    def __init__(self):
        self.revision, self.renderings, self.checks = 1, 0, 0
        self.barred = set()
        self.takes_events = False
        self.after_check = lambda: None

    def feed_for(self, request):
        self.checks += 1
        if request.COOKIES["who"] in self.barred:
            raise NotFound("It is private.")
        self.after_check()
        topics = frozenset({"match:1", "access:1"})
        return Feed("match", topics, self.render, takes_events=self.takes_events)

    def render(self):
        self.renderings += 1
        return Event(self.revision, "state")

    def watch(self, who="anyone", address="hall"):
        return Phone(self.streams, who, address)

    async def at_rest(self):
        await asyncio.gather(*(channel.rendering for channel in self.hub._channels.values()))

    def publish(self, revision):
        bus.deliver(Notice("match:1", Event(revision, "state")))


class Phone:
    def __init__(self, source, who, address):
        self.messages = asyncio.Queue()
        self.stalled = False
        headers = [(b"cookie", f"who={who}".encode())]
        scope = {"method": "GET", "path": "/live/", "query_string": b"", "headers": headers}
        serving = source.serve(scope, asyncio.Event().wait, self._take, address=address)
        self.stream = asyncio.create_task(serving)

    async def _take(self, message):
        if self.stalled:
            await asyncio.Event().wait()
        self.messages.put_nowait(message)

    async def status(self):
        return (await self.messages.get())["status"]

    async def next_id(self):
        """None when the stream has ended."""
        while "status" in (message := await self.messages.get()):
            assert message["status"] == 200
        return int(message["body"].split()[1]) if "body" in message else None


@pytest.fixture
def hall(monkeypatch):
    hall = Hall()
    monkeypatch.setattr(streams, "GOODBYE_SECONDS", 0.01)
    monkeypatch.setattr(hub_module, "close_old_connections", lambda: None)
    return hall


def on_a_loop(test):
    async def with_a_hub(hall):
        hall.hub = Hub()
        hall.streams = streams.Streams(hall.hub, hall.feed_for, 100, 60)
        try:
            await asyncio.wait_for(test(hall), 60)
        finally:
            hall.hub.close()

    return functools.wraps(test)(lambda hall: asyncio.run(with_a_hub(hall)))


async def ids(phones):
    return {await phone.next_id() for phone in phones}


@on_a_loop
async def test_a_burst_of_changes_is_rendered_once_for_everyone(hall):
    phones = [hall.watch() for _ in range(50)]
    assert await ids(phones) == {1}
    await hall.at_rest()
    hall.renderings, hall.revision = 0, 20
    for _ in range(19):
        bus.deliver(Notice("match:1"))
    assert await ids(phones) == {20}
    assert hall.renderings == 1


@on_a_loop
async def test_a_program_gets_each_revision_once_though_the_clock_in_it_moves(hall):
    hall.render = lambda: Event(hall.revision, str(time.monotonic_ns()))
    first = hall.watch()
    assert await first.next_id() == 1
    assert await hall.watch().next_id() == 1
    hall.revision = 2
    bus.deliver(Notice("match:1"))
    assert await first.next_id() == 2


@on_a_loop
async def test_an_overtaken_event_is_not_shown(hall):
    hall.takes_events = True
    phone = hall.watch()
    assert await phone.next_id() == 1
    for revision in (3, 2, 4):
        hall.publish(revision)
    assert [await phone.next_id(), await phone.next_id()] == [3, 4]


@on_a_loop
async def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(hall):
    hall.takes_events = True
    slow, quick = hall.watch(), hall.watch()
    assert await ids([slow, quick]) == {1}
    slow.stalled = True
    for revision in range(2, MOST_UNREAD + 5):
        hall.revision = revision
        hall.publish(revision)
        assert await quick.next_id() == revision
    await slow.stream
    assert hall.hub.viewer_count == 1


@on_a_loop
async def test_after_missed_notices_access_is_checked_before_the_present_is_shown(hall):
    members, stranger = [hall.watch("member") for _ in range(20)], hall.watch("stranger")
    assert await ids([*members, stranger]) == {1}
    await hall.at_rest()
    hall.barred, hall.revision, hall.checks = {"stranger"}, 2, 0
    bus.deliver(Notice(bus.EVERYTHING))
    assert await ids(members) == {2}
    assert await stranger.next_id() is None
    assert hall.checks == 2


@on_a_loop
async def test_a_club_that_turns_private_while_someone_connects_keeps_them_out(hall):
    def turn_private():
        hall.barred = {"stranger"}
        bus.deliver(Notice("access:1", close=True))

    hall.after_check = turn_private
    assert await hall.watch("stranger").status() == 404


@on_a_loop
async def test_streams_are_limited_by_address_and_in_all(hall):
    assert await ids([hall.watch() for _ in range(60)]) == {1}
    assert await hall.watch().status() == 429
    assert await ids([hall.watch(address="home") for _ in range(40)]) == {1}
    assert await hall.watch(address="cafe").status() == 503


def test_compressed_chunks_can_be_joined_at_any_point():
    chunks = [Chunk(b"data: Cedars 41\n\n" * number) for number in (1, 2, 3)]
    reader = zlib.decompressobj(wbits=31)
    assert reader.decompress(GZIP_HEADER + chunks[2].deflated) == chunks[2].plain
    assert reader.decompress(chunks[0].deflated) == chunks[0].plain
