"""How well the ratings forecast the next match, against team-average Elo and a coin.

python -m benchmarks.rating_forecasts [FOLDER OF RESULTS]
"""

import argparse
import csv
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import log
from pathlib import Path
from random import Random
from statistics import fmean, geometric_mean
from typing import Literal, NamedTuple

from rankings.ratings import START, Ratings, Result

REAL_RESULTS = Path(__file__).resolve().parents[2] / "shared" / "data" / "results"
WARM_UP = 0.2
MOST_OF_ELO = 0.965
MOST_OF_COIN = 1.015
CLUBS_OF_A_KIND = 20
MOST_DRIFT = 25
SPREADS = (0.1, 0.3, 0.6)


class Score(NamedTuple):
    of_elo: float
    of_coin: float
    told_apart: bool


def winner_of(total_a: float, total_b: float) -> Literal["a", "b"] | None:
    if total_a == total_b:
        return None
    return "a" if total_a > total_b else "b"


def read_results(path: Path) -> list[Result]:
    ids: dict[str, int] = {}
    results = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            a1, a2, b1, b2 = (ids.setdefault(row[k], len(ids)) for k in ("a1", "a2", "b1", "b2"))
            totals = float(row["score_a"]), float(row["score_b"])
            results.append(Result((a1, a2), (b1, b2), winner_of(*totals), totals))
    return results


def play_tarneeb(random: Random, edge: float, target: int) -> tuple[int, int]:
    """A rough race to the target, in which side a takes `edge` more tricks a hand."""
    totals = [0, 0]
    while max(totals) < target:
        bidders = random.randrange(2)
        bid = random.choice((7, 7, 7, 8, 8, 9, 10))
        likely = bid + 0.8 + (-edge if bidders else edge)
        tricks = max(0, min(13, round(random.gauss(likely, 1.6))))
        if tricks >= bid:
            totals[bidders] += 16 if tricks == 13 else tricks
        else:
            totals[bidders] -= bid
            totals[1 - bidders] += 13 - tricks
    return totals[0], totals[1]


def simulate_club(
    seed: int,
    spread: float,
    *,
    matches: int = 1000,
    players: int = 24,
    margins: bool = True,
    fixed_partners: bool = False,
) -> list[Result]:
    """Tarneeb to mixed targets. `spread` is the deviation of skill, in tricks a hand."""
    random = Random(seed)
    skills = [random.gauss(0, spread) for _ in range(players)]
    results = []
    for _ in range(matches):
        if fixed_partners:
            a1, b1 = random.sample(range(0, players, 2), 2)
            a2, b2 = a1 + 1, b1 + 1
        else:
            a1, a2, b1, b2 = random.sample(range(players), 4)
        edge = skills[a1] + skills[a2] - skills[b1] - skills[b2]
        totals = play_tarneeb(random, edge, target=random.choice((31, 41, 61)))
        results.append(Result((a1, a2), (b1, b2), winner_of(*totals), totals if margins else None))
    return results


SIMULATED: dict[str, Callable[[int], list[Result]]] = {
    "pure luck": lambda seed: simulate_club(seed, 0),
    "pure luck, 100 matches": lambda seed: simulate_club(seed, 0, matches=100, players=8),
    "a little skill": lambda seed: simulate_club(seed, 0.1),
    "much skill": lambda seed: simulate_club(seed, 0.3),
    "much skill, winner only": lambda seed: simulate_club(seed, 0.3, margins=False),
    "much skill, fixed partners": lambda seed: simulate_club(seed, 0.3, fixed_partners=True),
}


def points_for_a(result: Result) -> float:
    return {"a": 1.0, None: 0.5, "b": 0.0}[result.winner]


def elo_forecasts(results: Sequence[Result]) -> list[float]:
    elo: defaultdict[int, float] = defaultdict(float)
    forecasts = []
    for result in results:
        lead = (sum(elo[p] for p in result.a) - sum(elo[p] for p in result.b)) / 2
        forecasts.append(1 / (1 + 10 ** (-lead / 400)))
        change = 32 * (points_for_a(result) - forecasts[-1])
        for player in result.a:
            elo[player] += change
        for player in result.b:
            elo[player] -= change
    return forecasts


def log_loss(forecasts: Sequence[float], results: Sequence[Result]) -> float:
    scored = list(zip(forecasts, map(points_for_a, results), strict=True))
    del scored[: int(len(scored) * WARM_UP)]
    return fmean(-won * log(chance) - (1 - won) * log(1 - chance) for chance, won in scored)


def score(results: Sequence[Result]) -> Score:
    ratings = Ratings()
    loss = log_loss([ratings.apply(result).forecast_a for result in results], results)
    elo_loss = log_loss(elo_forecasts(results), results)
    return Score(loss / elo_loss, loss / log(2), ratings.club.tells_players_apart)


def club_mean(seed: int, spread: float = 0.3) -> float:
    """The mean rating of 18 regulars, whose skills never change, after 600 matches."""
    ratings = Ratings()
    for result in simulate_club(seed, spread, matches=600, players=18):
        ratings.apply(result)
    return fmean(state.rating.value for state in ratings.players.values())


def print_row(name: str, scores: Sequence[Score]) -> None:
    of_elo = geometric_mean(each.of_elo for each in scores)
    of_coin = geometric_mean(each.of_coin for each in scores)
    told_apart = sum(each.told_apart for each in scores)
    print(f"{name:28}{of_elo:8.4f}{of_coin:10.4f}{told_apart:9} of {len(scores)}")


def print_speed() -> None:
    results = simulate_club(0, 0.3, matches=100_000, players=2000)
    started = time.process_time()
    elo_forecasts(results)
    elo_done = time.process_time()
    ratings = Ratings()
    for result in results:
        ratings.apply(result)
    seconds = time.process_time() - elo_done
    times_elo = seconds / (elo_done - started)
    print(f"100,000 matches replay in {seconds:.1f} s of CPU, {times_elo:.0f} times Elo's time")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=REAL_RESULTS)
    folder = parser.parse_args().folder
    real = {path.stem: score(read_results(path)) for path in sorted(folder.glob("*.csv"))}
    if not real:
        parser.error(f"there are no CSV files of results in {folder}")

    print(f"{'log-loss':28}{'of Elo':>8}{'of a coin':>10}{'told apart':>14}")
    for name, each in real.items():
        print_row(name, [each])
    print_row("all real sets", list(real.values()))
    for name, simulate in SIMULATED.items():
        print_row(name, [score(simulate(seed)) for seed in range(CLUBS_OF_A_KIND)])
    means = [club_mean(seed, spread) for seed in range(CLUBS_OF_A_KIND) for spread in SPREADS]
    print(f"The mean rating of {len(means)} clubs ends from {min(means):.0f} to {max(means):.0f}")
    print_speed()

    met = geometric_mean(each.of_elo for each in real.values()) <= MOST_OF_ELO and all(
        each.of_coin <= MOST_OF_COIN for each in real.values()
    )
    met = met and all(abs(mean - START) <= MOST_DRIFT for mean in means)
    targets = f"{MOST_OF_ELO} of Elo, {MOST_OF_COIN} of a coin and {MOST_DRIFT} points of drift"
    print(f"At most {targets}:", "met" if met else "MISSED")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
