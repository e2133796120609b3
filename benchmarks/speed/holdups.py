"""What one stalled, greedy or very busy client costs everyone else."""

import asyncio
from contextlib import ExitStack
from statistics import median
from time import perf_counter

import psycopg

from benchmarks.speed.client import Client, browser, request
from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.long_jobs import SHARE_OF_THE_JOB, history, send_history
from benchmarks.speed.play import Club
from benchmarks.speed.servers import Mode, Run, Running, kaboot
from tests.deployment.test_holdups import LARGE_FILE, begin

STALLED = 24
BODIES = 750
SEASONS, RESULTS = 40, 3000
LOCK_SECONDS = 5


async def measure(run: Run) -> list[Figure]:
    with kaboot(run.mode) as server:
        figures = [await _downloads(server), await _bodies(server)]
        figures += await _seasons(server, RESULTS // 10 if run.quick else RESULTS)
        return [*figures, *([await _lock(server)] if run.mode == Mode.SERVER else [])]


async def _milliseconds(client: Client, message: bytes) -> float:
    began = perf_counter()
    await client.send(message)
    return (perf_counter() - began) * 1000


async def _downloads(server: Running) -> Figure:
    client, home = server.client(), request("GET", "/", headers=browser())
    beside, alone = [], []
    for _ in range(3):
        alone.append(median([await _milliseconds(client, home) for _ in range(30)]))
        with ExitStack() as stack:
            for _ in range(STALLED):
                stack.enter_context(begin(server, f"GET {LARGE_FILE} HTTP/1.1")).recv(1)
            beside.append(median([await _milliseconds(client, home) for _ in range(30)]))
        await asyncio.sleep(0.5)
    return Comparison(f"A page beside {STALLED} stalled downloads", "ms", beside, alone, most=2)


async def _bodies(server: Running) -> Figure:
    before = server.footprint().megabytes
    head = "POST /api/v1/matches/ HTTP/1.1\r\nContent-Length: 1000000"
    with ExitStack() as stack:
        for _ in range(BODIES):
            stack.enter_context(begin(server, head, b" " * 999_000))
        await asyncio.sleep(1)
        grown = server.footprint().megabytes - before
    work = f"Memory taken by {BODIES} unfinished bodies of 1 MB, against their size"
    return Comparison(work, "MB", [grown], [BODIES], most=0.25)


async def _seasons(server: Running, results: int) -> list[Figure]:
    """One club's ratings are replayed for every season, while another club's results come in."""
    busy, other = await Club.found(server), await Club.found(server)
    for number in range(SEASONS):
        span = {"starts_on": f"{1980 + number}-01-01", "ends_on": "2040-01-01"}
        await busy.call("POST", f"clubs/{busy.slug}/seasons/", {"name": f"S{number}", **span})
    tournament = await other.swiss(64)
    pairings = await tournament.pair()
    await server.settle()
    await send_history(busy, history(results, 60))
    began, job = perf_counter(), asyncio.create_task(server.settle())
    standings, hands = [], []
    while pairings and not job.done():
        pairing = pairings.pop()
        hand = tournament.table(pairing).whole_match()[0]
        hands.append(await _milliseconds(other.client, hand))
        if not len(pairings) % 2:
            sent = perf_counter()
            await other.call("POST", f"matches/{pairing['match']}/end/")
            await tournament.current_standings()
            standings.append((perf_counter() - sent) * 1000)
        await asyncio.sleep(0.2)
    await job
    whole = [(perf_counter() - began) * 1000]
    return [
        Comparison(
            f"Another club's slowest {work}, against rating {SEASONS} seasons",
            "ms",
            [max(taken)],
            whole,
            most=SHARE_OF_THE_JOB,
        )
        for work, taken in (("standings", standings), ("hand", hands))
    ]


async def _lock(server: Running) -> Figure:
    locked, other = await Club.found(server), await Club.found(server)
    pairings = await (await locked.swiss(16)).pair()
    hands = (await other.table(0)).whole_match()
    with psycopg.connect(server.env["DATABASE_URL"]) as long_job:
        long_job.execute("SELECT 1 FROM tournaments_tournament FOR UPDATE")
        body = {"totals": {"a": 41, "b": 20}}
        results = asyncio.gather(
            *(
                server.client().api("POST", f"matches/{each['match']}/result/", body, locked.token)
                for each in pairings
            )
        )
        taken = []
        for hand in hands[:-1]:
            await asyncio.sleep(LOCK_SECONDS / (len(hands) - 1))
            taken.append(await _milliseconds(other.client, hand))
    await results
    work = "Another club's slowest hand, against a lock that 8 results wait for"
    return Comparison(work, "ms", [max(taken)], [LOCK_SECONDS * 1000], most=SHARE_OF_THE_JOB)
