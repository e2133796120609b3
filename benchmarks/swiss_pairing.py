"""Pair round 7 of a Swiss against the swisspair package: `python -m benchmarks.swiss_pairing`.

Both get the same standings and history, ready in their own input types. Exits with 1 if Kaboot
is slower in total, or has larger gaps in any history.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean
from time import process_time

import swisspair

from tournaments.pairing import Entry, Event, Format, Settings, next_round, standings
from tournaments.pairing.swiss import Contender, pair_swiss
from tournaments.tiebreaks import Result

HISTORIES = 10
REPEATS = 3


def six_rounds(size: int, draws: float, random: Random) -> Event:
    event = Event(Settings(Format.SWISS, rounds=7), tuple(map(Entry, range(size))))
    results = [Result("a", (41, 25)), Result("b", (25, 41)), Result(None, (30, 30))]
    chances = [(1 - draws) / 2, (1 - draws) / 2, draws]
    for _ in range(6):
        round_ = next_round(event)
        played = tuple(
            replace(p, result=random.choices(results, chances)[0]) for p in round_.pairings
        )
        event = replace(event, rounds=(*event.rounds, replace(round_, pairings=played)))
    return event


def milliseconds(*runs: Callable[[], object]) -> list[float]:
    """Best CPU time of each, taking turns so that a busy moment hits them alike."""
    best = [float("inf")] * len(runs)
    for _ in range(REPEATS):
        for index, run in enumerate(runs):
            start = process_time()
            run()
            best[index] = min(best[index], (process_time() - start) * 1000)
    return best


def measure(event: Event) -> list[float]:
    ours = [
        Contender(row.entry, row.points, {o for cell in row.cells for o in cell.opponents})
        for row in standings(event)
    ]
    theirs = [
        swisspair.Player(str(c.entry), int(c.points), rank, True, set(map(str, c.met)))
        for rank, c in enumerate(ours, 1)
    ]
    points = {contender.entry: contender.points for contender in ours}
    return [
        *milliseconds(
            partial(pair_swiss, ours),
            partial(swisspair.create_matches, theirs),
            partial(next_round, event),
        ),
        sum((points[p.a[0]] - points[p.b[0]]) ** 2 for p in pair_swiss(ours).pairings),
        sum((m.p1.points - m.p2.points) ** 2 for m in swisspair.create_matches(theirs)),
    ]


def main() -> int:
    print("teams  draws  kaboot ms  swisspair ms  ratio  worst  gaps  theirs  with standings ms")
    met = True
    for size in (256, 1024):
        for draws in (0, 0.1):
            runs = [measure(six_rounds(size, draws, Random(seed))) for seed in range(HISTORIES)]
            ours, theirs, whole, gaps, their_gaps = map(mean, zip(*runs, strict=True))
            worst = max(run[0] / run[1] for run in runs)
            met &= ours <= theirs and all(run[3] <= run[4] for run in runs)
            print(
                f"{size:5}  {draws:5.0%}  {ours:9.1f}  {theirs:12.1f}  {ours / theirs:5.2f}  "
                f"{worst:5.2f}  {gaps:4.1f}  {their_gaps:6.1f}  {whole:17.1f}"
            )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
