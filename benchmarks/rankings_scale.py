"""How a club's rebuild and its pages grow with its history.

python -m benchmarks.rankings_scale

Each club has a process and a new SQLite database of its own. Clubs that are compared are measured
at the same time, since the CPU time of the same work varies with what else the machine is doing.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

MOST_REBUILD_RATIO = 12
MOST_PAGE_RATIO = 2
MOST_MEGABYTES = 500
# Matches and players. A smaller club is tried with as many players, and with as many matches each.
LARGE = (100_000, 2000)
TENTHS = ((10_000, 2000), (10_000, 200))
SMALL = ((1000, 2000), (1000, 20))
MATCHES_A_NIGHT = 50

Size = tuple[int, int]
Figures = dict[str, float]


def history(matches: int, players: int) -> str:
    random = Random(1)
    skills = [random.gauss(0, 0.25) for _ in range(players)]
    lines = ["date,a1,a2,b1,b2,score_a,score_b"]
    for number in range(matches):
        four = a1, a2, b1, b2 = random.sample(range(players), 4)
        lead = random.gauss(skills[a1] + skills[a2] - skills[b1] - skills[b2], 1)
        scores = [random.randint(41, 50), 40 - round(20 * abs(lead))][:: 1 if lead > 0 else -1]
        day = date(2015, 1, 1) + timedelta(days=number // MATCHES_A_NIGHT)
        lines.append(",".join(map(str, [day, *(f"Player {n}" for n in four), *scores])))
    return "\n".join(lines)


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return clock() - began


def catch_up() -> None:
    from core.jobs import snapshots

    for pk in list(snapshots.stale_snapshots().values_list("pk", flat=True)):
        snapshots.refresh(pk)


def fill(matches: int, players: int) -> Figures:
    from django.core.management import call_command

    from clubs.access import Actor
    from clubs.models import Club
    from clubs.spreadsheets import read_results
    from rankings.services.imports import import_results

    call_command("migrate", verbosity=0)
    club, text = Club.objects.create(slug="large", name="Large"), history(matches, players)

    def bring_in() -> None:
        rows = read_results(text).rows
        import_results(club=club, game="tarneeb", rows=rows, by=Actor(site_admin=True))

    seconds, waits = while_scoring(bring_in)
    catch_up()
    return {"import": seconds, "import_wait": max(waits)}


def while_scoring(work: Callable[[], object]) -> tuple[float, list[float]]:
    """How long the work takes, and each hand that another thread enters meanwhile."""
    from clubs.access import Actor
    from scoring import services
    from scoring.protocols import Write
    from scoring.rules import HandFacts

    write, done, waits = Write(Actor(site_admin=True)), threading.Event(), []

    def score() -> None:
        while not done.is_set():
            began = time.perf_counter()  # The first hand answers for starting its match too.
            sheet = services.start_match(game="tarneeb", details=services.Details(), by=write.by)
            for side in ("a", "b") * 4:
                hand = HandFacts(side, 7, 7)
                services.record_hand(match_id=sheet.match.public_id, hand=hand, write=write)
                waits.append(time.perf_counter() - began)
                time.sleep(0.05)
                began = time.perf_counter()

    scorer = threading.Thread(target=score)
    scorer.start()
    seconds = timed(work)
    done.set()
    scorer.join()
    return seconds, waits


def rebuild() -> None:
    from core.db.transactions import writing
    from rankings.computed.table import note_club_change

    with writing():
        note_club_change(1, replay=True)
    catch_up()


def measure_rebuild(matches: int, players: int) -> Figures:
    """A smaller club is rebuilt more often, so that all are at work for about as long."""
    seconds = fmean(timed(rebuild, time.process_time) for _ in range(LARGE[0] // matches))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"cpu": seconds, "megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def measure_use(matches: int, players: int) -> Figures:
    from django.test import Client

    from clubs.access import Actor
    from clubs.models import Club
    from rankings.selectors.leaderboards import Leaderboard
    from scoring import services
    from scoring.protocols import Write
    from scoring.rules import Score

    club, write = Club.objects.get(slug="large"), Write(Actor(site_admin=True))
    client = Client(headers={"Host": "localhost"})
    busiest = Leaderboard(club, "tarneeb").players().order_by("-played")[0].player_id

    def page(path: str) -> float:
        assert client.get(path).status_code == 200
        return median(timed(lambda: client.get(path), time.process_time) for _ in range(100))

    def update() -> float:
        details = services.Details(players=[f"Player {n}" for n in range(4)])
        match = services.start_match(game="tarneeb", details=details, by=write.by, club=club).match
        services.report_result(match_id=match.public_id, totals=Score(41, 20), write=write)
        return timed(catch_up, time.process_time)

    return {
        "leaderboard": page("/c/large/rankings/"),
        "player": page(f"/c/large/player/{busiest}/"),
        "update": median(update() for _ in range(5)),
    }


def measure_waits(matches: int, players: int) -> Figures:
    idle = while_scoring(lambda: time.sleep(3))[1]
    busy = while_scoring(rebuild)[1]
    return {
        "idle_hand": median(idle),
        "hand": median(busy),
        "hand_p95": quantiles(busy, n=20)[-1],
        "slowest_hand": max(busy),
    }


STEPS: dict[str, Callable[..., Figures]] = {
    "fill": fill,
    "rebuild": measure_rebuild,
    "use": measure_use,
    "waits": measure_waits,
}


def together(step: str, folder: str, *sizes: Size) -> list[Figures]:
    env = {name: value for name, value in os.environ.items() if not name.endswith("_URL")}
    env |= {"DJANGO_SETTINGS_MODULE": "config.settings"}
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "benchmarks.rankings_scale", step, str(matches), str(players)],
            env=env | {"KABOOT_DATA_DIR": str(Path(folder, f"{matches}-{players}"))},
            stdout=subprocess.PIPE,
        )
        for matches, players in sizes
    ]
    found: list[Figures] = [json.loads(process.communicate()[0]) for process in processes]
    for size, figures in zip(sizes, found, strict=True):
        print(step, size, ", ".join(f"{name} {n:.4g}" for name, n in figures.items()), flush=True)
    return found


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        together("fill", folder, *TENTHS, *SMALL)
        together("fill", folder, LARGE)
        rebuilt, *tenths = together("rebuild", folder, LARGE, *TENTHS)
        used, *small = together("use", folder, LARGE, *SMALL)
        together("waits", folder, LARGE)
    results = [("Rebuild, peak MB", rebuilt["megabytes"], MOST_MEGABYTES)]
    results += [
        (f"Rebuild, against {size}", rebuilt["cpu"] / figures["cpu"], MOST_REBUILD_RATIO)
        for size, figures in zip(TENTHS, tenths, strict=True)
    ]
    results += [
        (f"The {page}, against {size}", used[page] / figures[page], MOST_PAGE_RATIO)
        for size, figures in zip(SMALL, small, strict=True)
        for page in ("leaderboard", "player")
    ]
    for title, figure, most in results:
        print(f"{title:<45}{figure:8.2f}  at most {most}{'' if figure <= most else '  MISSED'}")
    return any(figure > most for _title, figure, most in results)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(main())
    import django

    django.setup()
    print(json.dumps(STEPS[sys.argv[1]](*map(int, sys.argv[2:]))))
