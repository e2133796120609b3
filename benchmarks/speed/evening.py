"""A whole evening: 256 teams, 7 rounds, every table scoring from its card, and 2,000 viewers."""

import asyncio
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.speed.client import Viewer
from benchmarks.speed.count import Count, as_counted
from benchmarks.speed.figures import Comparison, Figure, Finding, percentile
from benchmarks.speed.hall import Hall
from benchmarks.speed.play import ROUNDS, Club, Tournament
from benchmarks.speed.servers import Mode, Run, Running, kaboot

HANDS_A_SECOND = 128
"""What the hall tries to enter. A real hall of 128 tables enters one in two seconds."""
QUIET_SECONDS = 3
MOST = 0.5


async def measure(run: Run) -> list[Figure]:
    """A quick evening is one round, with a quarter of the teams and of the viewers."""
    (ours, findings), (release, _) = [await _evening(run, checkout) for checkout in run.checkouts]
    work = "Processor time for a hand, against the release"
    return [Comparison(work, "ms", [ours], [release], most=MOST), *findings]


async def _evening(run: Run, checkout: Path) -> tuple[float, list[Figure]]:
    teams, rounds = (64, 1) if run.quick else (256, ROUNDS)
    with kaboot(run.mode, checkout, web_processes=2 if run.mode == Mode.SERVER else 1) as server:
        club = await Club.found(server)
        swiss = await club.swiss(teams, confirmation="opponent", round_minutes=45)
        hall, evening = Hall(server, swiss), Evening(server, swiss)
        await hall.fill()
        began, cpu_before = perf_counter(), server.cpu_seconds()
        for _ in range(rounds):
            pairings = await swiss.pair()
            await hall.sit_down(pairings)
            await asyncio.gather(*(evening.play(pairing) for pairing in pairings))
        ended = perf_counter()
        standings = {row["entry"]: as_counted(row) for row in await swiss.current_standings()}
        await server.settle()
        caught_up = await _last_event(hall.viewers) - ended
        cpu, used = server.cpu_seconds() - cpu_before, server.footprint()
        behind = await hall.out_of_date()
        hall.empty()
        with server.sql() as database:
            (stored,) = database.execute("SELECT count(*) FROM scoring_hand").fetchone()
    waits, everyone = evening.waits, hall.viewers + hall.gone
    equal = standings == evening.count.standings()
    return cpu * 1000 / len(waits), [
        Finding(
            f"Evening: {len(waits):,} hands sent and {stored:,} stored in {ended - began:.0f} s, "
            "with no request refused and nothing logged",
            stored == len(waits),
        ),
        Finding(f"Final standings {'equal' if equal else 'differ from'} the count", equal),
        Finding(
            f"{len(hall.viewers):,} viewers: {hall.dropped} dropped, {behind} out of date, "
            f"all current {caught_up:.1f} s after the last result",
            not hall.dropped and not behind,
        ),
        Finding(
            f"A hand was answered in {median(waits):.0f} ms (median), "
            f"{percentile(waits, 0.95):.0f} ms (p95), {max(waits):.0f} ms (slowest)"
        ),
        Finding(
            f"{sum(viewer.events for viewer in everyone):,} events of "
            f"{sum(viewer.bytes for viewer in everyone) / 1e6:,.0f} MB in all; {cpu:.0f} s of "
            f"processor time; web processes held at most {used.megabytes:.0f} MB"
        ),
    ]


class Evening:
    def __init__(self, server: Running, swiss: Tournament) -> None:
        self._server, self._swiss, self._random = server, swiss, Random(0)
        self.count = Count()
        self.waits: list[float] = []

    async def play(self, pairing: dict[str, Any]) -> None:
        """One team keeps the score, and the other confirms the result."""
        ours, theirs = (self._swiss.table(pairing, side) for side in "ab")
        hands = self.count.deal_match(pairing["a"], pairing["b"], self._random)
        seconds_a_hand = len(self._swiss.keys) / 2 / HANDS_A_SECOND
        pauses = [self._random.uniform(0.5, 1.5) * seconds_a_hand for _ in hands]
        with closing(self._server.client()) as phone:
            for number, (hand, pause) in enumerate(zip(hands, pauses, strict=True), start=1):
                await asyncio.sleep(pause)
                began = perf_counter()
                await phone.send(ours.hand(number, hand))
                self.waits.append((perf_counter() - began) * 1000)
            await phone.api("POST", f"matches/{theirs.match}/confirm/", {}, theirs.key)


async def _last_event(viewers: list[Viewer]) -> float:
    """Wait until the streams fall quiet, and say when they did."""
    while perf_counter() - (last := max(viewer.heard_at for viewer in viewers)) < QUIET_SECONDS:
        await asyncio.sleep(0.1)
    return last
