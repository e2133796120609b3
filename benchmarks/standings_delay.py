"""From a round's last result to current standings: `python -m benchmarks.standings_delay`.

A real server on a new database plays a Swiss of 32 teams and one of 256, taking turns. The time
runs from sending the result until `GET standings/` says `current`. Exits with 1 past the ratio.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from tests.servers import Server

SIZES = (32, 256)
ROUNDS = 7
MOST_RATIO = 3
POLL_SECONDS = 0.01


class Swiss:
    def __init__(self, server: Server, token: str, size: int) -> None:
        self.server, self.token, self.random = server, token, Random(size)
        slug = self.call("POST", "clubs/", {"name": f"Club of {size}"})["slug"]
        settings = {"name": "Cup", "game": "tarneeb", "format": "swiss", "rounds": ROUNDS}
        made = self.call("POST", f"clubs/{slug}/tournaments/", settings)
        self.path = f"tournaments/{made['id']}/"
        server.http.post(
            f"/api/v1/{self.path}entries/import/",
            content="\n".join(f"North {n} & South {n}" for n in range(size)),
            headers={"Authorization": f"Bearer {token}"},
        ).raise_for_status()

    def call(self, method: str, path: str, body: object = None) -> Any:
        return self.server.api(method, path, body, self.token).raise_for_status().json()

    def report(self, table: dict[str, Any]) -> None:
        a, b = self.random.sample([41, self.random.randint(0, 40)], 2)
        self.call("POST", f"matches/{table['match']}/result/", {"totals": {"a": a, "b": b}})

    def await_standings(self) -> None:
        while not self.call("GET", self.path + "standings/")["current"]:
            time.sleep(POLL_SECONDS)

    def play_round(self) -> float:
        *others, last = self.call("POST", self.path + "rounds/")["pairings"]
        for table in others:
            self.report(table)
        self.await_standings()
        time.sleep(
            1 + self.random.random()
        )  # The worker goes idle, at no set point of its polling.
        start = time.perf_counter()
        self.report(last)
        self.await_standings()
        return (time.perf_counter() - start) * 1000


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        token = server.kaboot("token", "organiser").stdout.strip()
        events = [Swiss(server, token, size) for size in SIZES]
        times = zip(*([each.play_round() for each in events] for _ in range(ROUNDS)), strict=True)
        medians = []
        for size, taken in zip(SIZES, times, strict=True):
            medians.append(median(taken))
            print(f"{size} teams: median {medians[-1]:.0f} ms, of", *(f"{t:.0f}" for t in taken))
    ratio = medians[1] / medians[0]
    print(f"Ratio {ratio:.2f}; at most {MOST_RATIO} is wanted.")
    return int(ratio > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
