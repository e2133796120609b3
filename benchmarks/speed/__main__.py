"""python -m benchmarks.speed [PART ...] [--mode laptop|server]

Server mode needs redis-server, and a DATABASE_URL whose user may create databases. It is left out
without one. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import os
import sys

import uvloop

from benchmarks.speed import evening, growth, hands, page, standings, viewers
from benchmarks.speed.servers import Mode
from config.serving.security.sockets import room_for_streams

PARTS = {
    "hands": hands.measure,
    "page": page.measure,
    "viewers": viewers.measure,
    "standings": standings.measure,
    "growth": growth.measure,
    "evening": evening.measure,
}
LONGEST_PART_SECONDS = 1800


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--mode", type=Mode, choices=list(Mode))
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part “{unknown.pop()}”. Choose from {', '.join(PARTS)}.")
    has_postgresql = os.environ.get("DATABASE_URL", "").startswith("postgres")
    if asked.mode == Mode.SERVER and not has_postgresql:
        parser.error("Server mode needs a DATABASE_URL for PostgreSQL.")
    modes = [asked.mode] if asked.mode else list(Mode) if has_postgresql else [Mode.LAPTOP]
    room_for_streams()  # the viewers' ends are open files too
    met = True
    for name in asked.parts or PARTS:
        for mode in modes:
            print(f"\n{name}, {mode} mode (load average {os.getloadavg()[0]:.1f})", flush=True)
            for figure in uvloop.run(asyncio.wait_for(PARTS[name](mode), LONGEST_PART_SECONDS)):
                print(f"  {figure}", flush=True)
                met &= figure.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
