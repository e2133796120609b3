"""What each piece of machinery is kept for: Kaboot beside itself with that piece taken out."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.speed.client import Viewer, browser, request
from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import Club, seconds_to_send
from benchmarks.speed.servers import Mode, Run, Running, kaboot

CLIENTS = 16
TURNS = 3
Turn = Callable[[], Awaitable[float]]


async def measure(run: Run) -> list[Figure]:
    hands = (_hands, "hands", "a second")
    pieces = (
        {"postgresql_cursors": hands}
        if run.mode == Mode.SERVER
        else {
            "prepared_queries": hands,
            "page_cache": (_phones, "standings on phones with cards", "a second"),
            "session_store": (_phones, "standings on phones with cards", "a second"),
            "thread_pools": (_beside_readers, f"a hand beside {CLIENTS} readers", "ms"),
            "precedence": (_beside_viewers, "hands at tables that are watched", "a second"),
        }
    )
    figures: list[Figure] = []
    for piece, (prepare, work, unit) in pieces.items():
        with kaboot(run.mode) as whole, kaboot(run.mode, without=piece) as lacking:
            turns = [await prepare(server) for server in (whole, lacking)]
            taken = [[await turn() for turn in turns] for _ in range(TURNS + 1)][1:]
        figures.append(Comparison(f"With {piece}, {work}", unit, *zip(*taken, strict=True)))
    return figures


async def _hands(server: Running) -> Turn:
    club, clients = await Club.found(server), [server.client() for _ in range(CLIENTS)]

    async def turn() -> float:
        scripts = [(await club.table(n)).whole_match()[:-1] for n in range(CLIENTS)]
        await server.settle()
        return sum(map(len, scripts)) / await seconds_to_send(clients, scripts, 201)

    return turn


async def _phones(server: Running) -> Turn:
    swiss = await (await Club.found(server)).swiss(64)
    await swiss.report(await swiss.pair(), Random(0))
    await server.settle()
    clients = [server.client() for _ in range(CLIENTS)]
    cards = zip(clients, swiss.keys, strict=False)
    phones = [await swiss.phone(client, entry, browser()) for client, entry in cards]
    scripts = [[request("GET", f"/t/{swiss.id}/", headers=phone)] * 5 for phone in phones]

    async def turn() -> float:
        return sum(map(len, scripts)) / await seconds_to_send(clients, scripts, 200)

    return turn


async def _beside_readers(server: Running) -> Turn:
    club = await Club.found(server)
    page = request("GET", f"/m/{(await club.table(0)).match}/", headers=browser())

    async def read(reading: asyncio.Event) -> None:
        client = server.client()
        while reading.is_set():
            await client.send(page)
        client.close()

    async def turn() -> float:
        hands, reading, waits = (await club.table(1)).whole_match()[:-1], asyncio.Event(), []
        reading.set()
        readers = asyncio.gather(*(read(reading) for _ in range(CLIENTS)))
        for hand in hands:
            began = perf_counter()
            await club.client.send(hand)
            waits.append((perf_counter() - began) * 1000)
        reading.clear()
        await readers
        return median(waits)

    return turn


async def _beside_viewers(server: Running) -> Turn:
    club, clients = await Club.found(server), [server.client() for _ in range(CLIENTS)]

    async def turn() -> float:
        tables = [await club.table(number) for number in range(CLIENTS)]
        viewers = [
            await Viewer(server.port, f"/live/matches/{table.match}/?page=watch", headers).open()
            for table in tables
            for headers in (browser("en"), browser("ar"))
        ]
        await server.settle()
        scripts = [table.whole_match()[:6] for table in tables]
        seconds = await seconds_to_send(clients, scripts, 201)
        for viewer in viewers:
            viewer.close()
        return sum(map(len, scripts)) / seconds

    return turn
