"""From a round's last result until `GET standings/` is current: 256 teams against 32."""

import asyncio
from random import Random
from time import perf_counter

from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import ROUNDS, Club, Swiss
from benchmarks.speed.servers import Mode, Running, kaboot

LAST_RESULTS = 3
MOST = 3


async def measure(mode: Mode) -> list[Figure]:
    large, small, random = [], [], Random(0)
    with kaboot(mode) as server:
        events = [await (await Club.found(server)).swiss(teams) for teams in (256, 32)]
        for _ in range(ROUNDS):
            large += await _delays(server, events[0], random)
            small += await _delays(server, events[1], random)
    return [Comparison("Result to standings, 256 teams against 32", "ms", large, small, most=MOST)]


async def _delays(server: Running, swiss: Swiss, random: Random) -> list[float]:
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
    return delays
