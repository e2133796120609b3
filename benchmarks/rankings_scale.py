"""How a club's rebuild and its pages grow with its history.

python -m benchmarks.rankings_scale

Each club is measured in a process of its own, on a new SQLite database.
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
from random import Random
from statistics import median, quantiles

MOST_REBUILD_RATIO = 12
MOST_PAGE_RATIO = 2
MOST_MEGABYTES = 500
# Matches and players. A smaller club is tried with as many players, and with as many matches each.
LARGE = (100_000, 2000)
TENTHS = ((10_000, 2000), (10_000, 200))
SMALL = ((1000, 2000), (1000, 20))
MATCHES_A_NIGHT = 50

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
    from scoring import snapshots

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
    from scoring.policy import Write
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
    from clubs.transactions import writing
    from rankings.ledger.table import note_club_change

    with writing():
        note_club_change(1, replay=True)
    catch_up()


def measure_rebuild() -> Figures:
    began = time.perf_counter()
    seconds = timed(rebuild, time.process_time)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"cpu": seconds, "wall": time.perf_counter() - began, "megabytes": megabytes}


def measure_use() -> Figures:
    from django.test import Client

    from clubs.access import Actor
    from clubs.models import Club
    from rankings.leaderboards import Leaderboard
    from scoring import services
    from scoring.policy import Write
    from scoring.rules import Score

    club, write = Club.objects.get(slug="large"), Write(Actor(site_admin=True))
    client = Client(headers={"Host": "localhost"})
    busiest = Leaderboard(club, "tarneeb").players().order_by("-played")[0].player_id

    def page(path: str) -> float:
        assert client.get(path).status_code == 200
        return median(timed(lambda: client.get(path), time.process_time) for _ in range(60))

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


def measure_waits() -> Figures:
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


def measure(size: tuple[int, int], *steps: str) -> Figures:
    figures: Figures = {}
    with tempfile.TemporaryDirectory() as folder:
        env = {name: value for name, value in os.environ.items() if not name.endswith("_URL")}
        env |= {"KABOOT_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        env |= {"KABOOT_RATE_LIMITS": "off"}
        for step in (["fill", *map(str, size)], *([name] for name in steps)):
            command = [sys.executable, "-m", "benchmarks.rankings_scale", *step]
            figures |= json.loads(subprocess.check_output(command, env=env))
    print(size, ", ".join(f"{name} {value:.4g}" for name, value in figures.items()), flush=True)
    return figures


def main() -> int:
    large = measure(LARGE, "rebuild", "use", "waits")
    results = [("Rebuild, peak MB", large["megabytes"], MOST_MEGABYTES)]
    for size in TENTHS:
        ratio = large["cpu"] / measure(size, "rebuild")["cpu"]
        results.append((f"Rebuild, against {size}", ratio, MOST_REBUILD_RATIO))
    for size in SMALL:
        small = measure(size, "use")
        for page in ("leaderboard", "player"):
            results.append(
                (f"The {page}, against {size}", large[page] / small[page], MOST_PAGE_RATIO)
            )
    for title, figure, most in results:
        print(f"{title:<45}{figure:8.2f}  at most {most}{'' if figure <= most else '  MISSED'}")
    return any(figure > most for _title, figure, most in results)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(main())
    import django

    django.setup()
    print(json.dumps(STEPS[sys.argv[1]](*map(int, sys.argv[2:]))))
