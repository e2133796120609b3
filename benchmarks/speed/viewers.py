"""A hand reaching 2,000 viewers, against a bare ASGI broadcast of the same bytes."""

import asyncio
from collections.abc import Sequence
from time import perf_counter

from benchmarks.speed.client import PATIENCE, Client, Headers, Viewer, browser, request
from benchmarks.speed.figures import Comparison, Figure, Finding, percentile
from benchmarks.speed.play import Club
from benchmarks.speed.servers import Run, Running, bare_broadcast, kaboot

VIEWERS = 2000
OPENED_AT_ONCE = 100
MOST = 2
MOST_MEGABYTES = 250
MOST_THREADS_OR_CONNECTIONS = 30


async def measure(run: Run) -> list[Figure]:
    figures: list[Figure] = []
    with kaboot(run.mode) as server, bare_broadcast() as bare:
        club, announcer = await Club.found(server), bare.client()
        listeners = await _crowd(bare, "/live/", {})
        for kind, query, headers in (("JSON", "", {}), ("the page", "?page=watch", browser())):
            table = await club.table(0)
            await server.settle()
            viewers = await _crowd(server, f"/live/matches/{table.match}/{query}", headers)
            ours, theirs = [], []
            for hand in table.whole_match():
                ours.append(await _p95(club.client, hand, viewers))
                assert len({viewer.chunk for viewer in viewers}) == 1
                theirs.append(
                    await _p95(announcer, request("POST", "/", viewers[0].chunk), listeners)
                )
            work = f"A hand to {VIEWERS:,} viewers of {kind}, p95"
            figures.append(Comparison(work, "ms", ours, theirs, most=MOST))
            used = server.footprint()
            for viewer in viewers:
                viewer.close()
        for listener in listeners:
            listener.close()
    few = max(used.threads, used.connections) <= MOST_THREADS_OR_CONNECTIONS
    text = (
        f"With them: at most {used.megabytes:.0f} MB, {used.threads} threads and "
        f"{used.connections} database connections"
    )
    return [*figures, Finding(text, few and used.megabytes < MOST_MEGABYTES)]


async def _crowd(server: Running, path: str, headers: Headers) -> list[Viewer]:
    crowd: list[Viewer] = []
    while len(crowd) < VIEWERS:
        arriving = (Viewer(server.port, path, headers).open() for _ in range(OPENED_AT_ONCE))
        crowd += await asyncio.gather(*arriving)
    return crowd


async def _p95(client: Client, message: bytes, viewers: Sequence[Viewer]) -> float:
    """From sending the request until 95% of the viewers have the event. All of them must get it."""
    await asyncio.sleep(0.1)
    waiting, everyone = len(viewers), asyncio.Event()

    def heard() -> None:
        nonlocal waiting
        waiting -= 1
        if not waiting:
            everyone.set()

    for viewer in viewers:
        viewer.on_event = heard
    began = perf_counter()
    await client.send(message)
    await asyncio.wait_for(everyone.wait(), PATIENCE)
    assert all(viewer.heard_at > began for viewer in viewers)
    return (percentile([viewer.heard_at for viewer in viewers], 0.95) - began) * 1000
