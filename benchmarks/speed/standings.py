"""From a round's last result until `GET standings/` is current."""

import asyncio
from random import Random
from time import perf_counter

from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import ROUNDS, Club, Tournament
from benchmarks.speed.servers import Run, Running, side_by_side

LAST_RESULTS = 3
MOST_OF_THE_RELEASE = 0.5
MOST_FOR_EIGHT_TIMES_THE_TEAMS = 3


async def measure(run: Run) -> list[Figure]:
    random = Random(0)
    with side_by_side(run) as (ours, release):
        sizes = [(ours, 64), (release, 64), *([] if run.quick else [(ours, 256), (ours, 32)])]
        events = [(each, await (await Club.found(each)).swiss(teams)) for each, teams in sizes]
        delays: list[list[float]] = [[] for _ in events]
        for _ in range(4 if run.quick else ROUNDS):
            for (server, swiss), taken in zip(events, delays, strict=True):
                taken += await _delays(server, swiss, random)
    works = [
        ("Result to standings, 64 teams, against the release", MOST_OF_THE_RELEASE),
        ("Result to standings, 256 teams against 32", MOST_FOR_EIGHT_TIMES_THE_TEAMS),
    ]
    return [
        Comparison(work, "ms", one, other, most=most)
        for (work, most), one, other in zip(works, delays[::2], delays[1::2], strict=False)
    ]


async def _delays(server: Running, swiss: Tournament, random: Random) -> list[float]:
    """Each of a round's last few results is timed by itself, for the sake of more samples."""
    pairings = await swiss.pair()
    await swiss.report(pairings[:-LAST_RESULTS], random)
    delays = []
    for pairing in pairings[-LAST_RESULTS:]:
        await server.settle()
        await asyncio.sleep(0.1 + random.random() / 10)  # to no set point of the worker's polling
        began = perf_counter()
        await swiss.report([pairing], random)
        await swiss.current_standings()
        delays.append((perf_counter() - began) * 1000)
    await server.settle()
    return delays
