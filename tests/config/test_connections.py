"""The server lets go of clients that stall, and never stops listening."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress

import pytest

from config.serving import server
from config.serving.security import bodies, connections
from config.serving.security.bodies import MEGABYTE, BodyMemory
from core.db.transactions import Unavailable
from tests.servers import PATIENCE

GET = b"GET / HTTP/1.1\r\n\r\n"


async def application(scope, receive, send):
    size = 50 * MEGABYTE if scope["path"] == "/large" else 2
    headers = [(b"content-length", b"%d" % size)]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"." * size})


@asynccontextmanager
async def serving(monkeypatch, host="127.0.0.1"):
    monkeypatch.setattr(server, "tune_python", lambda: None)
    running = server.Server(application, lambda: None)
    running.config.lifespan = "off"
    running.config.load()
    running.lifespan = running.config.lifespan_class(running.config)
    listener = server.listen(host, 0)
    running.port = listener.getsockname()[1]
    await running.startup([listener])
    try:
        async with asyncio.timeout(PATIENCE):
            yield running
    finally:
        running.servers[0].close()


async def ask(running, message):
    reader, writer = await asyncio.open_connection("127.0.0.1", running.port)
    writer.write(message)
    return reader, writer


@pytest.mark.parametrize(
    ("first", "dripped"),
    [(b"", b""), (b"GET / HTTP/1.1\r\nX-Slow: ", b"a"), (GET, b"\r\n")],
    ids=["nothing", "a header", "blank lines after a request"],
)
def test_a_head_that_never_ends_is_dropped(monkeypatch, first, dripped):
    monkeypatch.setattr(connections, "SLOWEST_HEAD_SECONDS", 0.1)

    async def drip():
        async with serving(monkeypatch) as running:
            reader, writer = await ask(running, first)
            ended = asyncio.ensure_future(reader.read())
            while not ended.done():
                writer.write(dripped)
                await asyncio.sleep(0.01)
            with suppress(ConnectionError):
                await ended
            assert not running.server_state.connections
            writer.close()

    asyncio.run(drip())


def test_a_download_that_stalls_is_dropped(monkeypatch):
    monkeypatch.setattr(connections, "LONGEST_STALL_SECONDS", 0.05)

    async def stall():
        async with serving(monkeypatch) as running:
            reader, writer = await ask(running, b"GET /large HTTP/1.1\r\n\r\n")
            await reader.readline()
            while running.server_state.connections:
                await asyncio.sleep(0.01)
            assert len(await reader.read()) < 50 * MEGABYTE
            writer.close()

    asyncio.run(stall())


def test_it_listens_again_when_asyncio_has_closed_its_socket(monkeypatch):
    async def lose_the_socket():
        async with serving(monkeypatch) as running:
            running.servers[0].close()
            await running.on_tick(1)
            reader, writer = await ask(running, GET)
            assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"
            writer.close()

    asyncio.run(lose_the_socket())


def test_listening_on_every_ipv6_address_takes_ipv4_phones_too():
    with server.listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()


def test_one_address_cannot_take_all_the_room_for_uploads(monkeypatch):
    memory = BodyMemory()
    with memory.share("greedy") as first, memory.share("greedy") as second:
        first(bodies.MOST_HELD_FOR_ONE_ADDRESS)
        second(500)  # a hand
        with pytest.raises(Unavailable):
            second(MEGABYTE // 2)
        with memory.share("another") as third:
            third(20 * MEGABYTE)
    with memory.share("greedy") as later:
        later(20 * MEGABYTE)


def test_many_addresses_together_are_held_to_the_total():
    memory = BodyMemory()
    with memory.share("a") as a, memory.share("b") as b, memory.share("c") as c:
        a(60 * MEGABYTE), b(60 * MEGABYTE)
        with pytest.raises(Unavailable):
            c(60 * MEGABYTE)
