"""The heaviest reads of a finished round robin of 256 teams, against the release."""

import json
from pathlib import Path
from random import Random

from benchmarks.speed.figures import Comparison, Figure
from benchmarks.speed.play import Club
from benchmarks.speed.servers import Run, Running, kaboot

TEAMS = 256
MOST = 0.2
_SCRIPT = Path(__file__).with_name("round_robin_shell.py")


async def measure(run: Run) -> list[Figure]:
    """The release makes the tournament, and this checkout restores its backup."""
    with kaboot(run.mode, run.release) as release, kaboot(run.mode) as ours:
        tournament = await (await Club.found(release)).tournament(TEAMS, format="round_robin")
        await tournament.report(await tournament.pair(), Random(0))
        await release.settle()
        for server in (release, ours):
            for process in server.processes:
                process.terminate()
                process.wait()
        _in_shell(release, "play_the_other_rounds")
        release.command("backup", backup := str(release.folder / "round-robin.zip"))
        ours.command("restore", backup)
        turns = [
            [json.loads(_in_shell(server, "time_the_reads")) for server in (ours, release)]
            for _ in range(1 if run.quick else 3)
        ]
    return [
        Comparison(
            f"A round robin of {TEAMS}, {work}",
            "s of processor time",
            *([turn[side][work] for turn in turns] for side in (0, 1)),
            most=MOST,
        )
        for work in turns[0][0]
    ]


def _in_shell(server: Running, function: str) -> str:
    script = f"import runpy; runpy.run_path({str(_SCRIPT)!r})[{function!r}]()"
    return server.command("manage", "shell", "--verbosity", "0", "-c", script)
