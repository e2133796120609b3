"""python -m benchmarks.speed [PART ...] [--quick] [--mode laptop|server] [--release FOLDER]

Server mode needs redis-server, and a DATABASE_URL whose user may create databases. It is left out
without one. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import uvloop

from benchmarks.speed import (
    evening,
    growth,
    hands,
    holdups,
    long_jobs,
    machinery,
    page,
    round_robin,
    standings,
    viewers,
)
from benchmarks.speed.servers import Mode, Run
from config.serving.security.sockets import room_for_streams
from tests.servers import ROOT

RELEASE = "37a9f87"
PARTS = {
    "hands": hands.measure,
    "page": page.measure,
    "standings": standings.measure,
    "evening": evening.measure,
    "holdups": holdups.measure,
    "long-jobs": long_jobs.measure,
    "round-robin": round_robin.measure,
    "machinery": machinery.measure,
    "viewers": viewers.measure,
    "growth": growth.measure,
}
HEADLINES = ["hands", "page", "standings", "evening"]
LONGEST_PART_SECONDS = 3600


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="short runs, of the first four parts")
    parser.add_argument("--mode", type=Mode, choices=list(Mode))
    parser.add_argument("--release", type=Path, help=f"a checkout to compare with, for {RELEASE}")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part “{unknown.pop()}”. Choose from {', '.join(PARTS)}.")
    has_postgresql = os.environ.get("DATABASE_URL", "").startswith("postgres")
    if asked.mode == Mode.SERVER and not has_postgresql:
        parser.error("Server mode needs a DATABASE_URL for PostgreSQL.")
    modes = [asked.mode] if asked.mode else list(Mode) if has_postgresql else [Mode.LAPTOP]
    room_for_streams()  # the viewers' ends are open files too
    with tempfile.TemporaryDirectory(prefix="kaboot-release-") as folder:
        release = asked.release.resolve() if asked.release else _check_out(Path(folder))
        met = [
            _report(name, Run(mode, release, asked.quick))
            for name in asked.parts or (HEADLINES if asked.quick else PARTS)
            for mode in modes
        ]
    return 0 if all(met) else 1


def _check_out(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def _report(name: str, run: Run) -> bool:
    print(f"\n{name}, {run.mode} mode (load average {os.getloadavg()[0]:.1f})", flush=True)
    figures = uvloop.run(asyncio.wait_for(PARTS[name](run), LONGEST_PART_SECONDS))
    for figure in figures:
        print(f"  {figure}", flush=True)
    return all(figure.met for figure in figures)


if __name__ == "__main__":
    sys.exit(main())
