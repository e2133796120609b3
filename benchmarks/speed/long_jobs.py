"""Another club's slowest hand while one club does something large, against how long that takes."""

import asyncio
from collections.abc import Awaitable
from datetime import date, timedelta
from json import loads
from random import Random
from time import perf_counter
from typing import Any

from benchmarks.speed.client import bearer, request
from benchmarks.speed.figures import Figure, Finding
from benchmarks.speed.play import Club
from benchmarks.speed.servers import Run, Running, kaboot

RESULTS, PLAYERS = 50_000, 300
MIXER = 2000
SHARE_OF_THE_JOB, QUICK_ANYWAY_MS = 1 / 20, 250
SECONDS_BETWEEN_HANDS = 0.03


async def measure(run: Run) -> list[Figure]:
    count = RESULTS // 5 if run.quick else RESULTS
    with kaboot(run.mode) as server:
        table = Bystander(server, await Club.found(server))
        await table.start()
        large, file = await Club.found(server), history(count, PLAYERS)
        imported = await table.beside(f"importing {count:,} results", send_history(large, file))
        undo = f"/api/v1/clubs/{large.slug}/results/imports/{imported['import']}/"
        await table.beside("undoing that import", _delete(large, undo))
        await send_history(large, file)
        await server.settle()
        await table.beside("deleting that club", _delete(large, f"/api/v1/clubs/{large.slug}/"))

        mixer = await (await Club.found(server)).tournament(MIXER, format="mixer", rounds=3)
        for number in (1, 2):
            await server.settle()
            work = f"pairing round {number} of a mixer of {MIXER:,}"
            pairings = await table.beside(work, mixer.pair())
            if number == 1:
                await mixer.report(pairings, Random(0))
    return table.figures


def history(results: int, players: int) -> bytes:
    random, rows = Random(0), ["date,a1,a2,b1,b2,score_a,score_b"]
    for number in range(results):
        names = ",".join(f"Player {n}x" for n in random.sample(range(players), 4))
        day = date(2021, 1, 1) + timedelta(number * 1000 // results)
        rows.append(f"{day},{names},41,{number % 40}")
    return "\n".join(rows).encode()


async def send_history(club: Club, file: bytes) -> Any:
    headers = bearer(club.token) | {"Content-Type": "text/csv"}
    path = f"/api/v1/clubs/{club.slug}/results/import/?game=tarneeb"
    return loads((await club.client.send(request("POST", path, file, headers))).body)


async def _delete(club: Club, path: str) -> None:
    await club.client.send(request("DELETE", path, headers=bearer(club.token)))


class Bystander:
    """A table in another club, which enters a hand and takes it back, over and over."""

    def __init__(self, server: Running, club: Club) -> None:
        self._server, self._club = server, club
        self.figures: list[Figure] = []

    async def start(self) -> None:
        self._table = await self._club.table(0)
        await self._club.client.send(self._table.whole_match()[0])

    async def beside(self, work: str, call: Awaitable[Any]) -> Any:
        """The job lasts until the worker has done all that follows from it, such as ratings."""
        began, answered = perf_counter(), []

        async def whole_job() -> Any:
            answer = await call
            answered.append(perf_counter() - began)
            await self._server.settle()
            return answer

        job, waits = asyncio.create_task(whole_job()), []
        undo = f"/api/v1/matches/{self._table.match}/hands/2/"
        while not job.done():
            hand = self._table.whole_match()[1]
            for message in (hand, request("DELETE", undo, headers=bearer(self._table.key))):
                sent = perf_counter()
                await self._club.client.send(message)
                waits.append((perf_counter() - sent) * 1000)
                await asyncio.sleep(SECONDS_BETWEEN_HANDS)
        whole, slowest = (perf_counter() - began) * 1000, max(waits)
        answer = await job
        text = (
            f"Slowest of {len(waits)} hands beside {work}: {slowest:.0f} against {whole:,.0f} ms "
            f"(answered in {answered[0]:.2f} s), ratio {slowest / whole:.3f}"
        )
        met = slowest <= max(SHARE_OF_THE_JOB * whole, QUICK_ANYWAY_MS)
        self.figures.append(Finding(text, met))
        return answer
