"""A player's rated matches, and everything that follows from them alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rankings.selectors.hand_statistics import Counts
from scoring.rules import side_of

WON, DRAWN, LOST = "w", "d", "l"
FORM_MATCHES = 5
CHART_POINTS = 60
PROFILE_MATCHES = 10
PROFILE_RECORDS = 5


class Step(NamedTuple):
    """One match, as one of its players saw it."""

    number: int
    match: int
    at: int  # Unix time
    seat: int
    outcome: str
    partner: int
    left: int
    right: int
    chance: float
    before: int
    after: int
    uncertainty: int
    hands: Counts | None
    parts: Sequence[int] | None = None  # a `Parts`; None in a ledger that awaits its replay


class Tally(NamedTuple):
    played: int
    won: int
    drawn: int
    form: str
    debut: int
    last_played: int


class Record(NamedTuple):
    """How a player has done with, or against, another."""

    player: int
    played: int
    won: int
    drawn: int


def outcome_for(seat: int, winner: str) -> str:
    return DRAWN if not winner else WON if winner == side_of(seat) else LOST


def read_steps(stored: Iterable[Sequence[Any]]) -> list[Step]:
    return [Step(*step) for step in stored]


def tally(steps: Sequence[Step]) -> Tally:
    outcomes = "".join(step.outcome for step in steps)
    debut = steps[0].number * 4 + steps[0].seat
    won, drawn, form = outcomes.count(WON), outcomes.count(DRAWN), outcomes[-FORM_MATCHES:]
    return Tally(len(steps), won, drawn, form, debut, steps[-1].at)


def by_partner(steps: Sequence[Step]) -> dict[int, list[Step]]:
    together = defaultdict(list)
    for step in steps:
        together[step.partner].append(step)
    return together


def partners(steps: Sequence[Step], most: int | None = None) -> list[Record]:
    return _records([(step.partner, step.outcome) for step in steps], most)


def opponents(steps: Sequence[Step], most: int | None = None) -> list[Record]:
    met = [(rival, step.outcome) for step in steps for rival in (step.left, step.right)]
    return _records(met, most)


def _records(meetings: Sequence[tuple[int, str]], most: int | None) -> list[Record]:
    """The most often met first."""
    outcomes = Counter(meetings)
    return [
        Record(player, played, outcomes[player, WON], outcomes[player, DRAWN])
        for player, played in Counter(player for player, _ in meetings).most_common(most)
    ]


def profile(steps: Sequence[Step]) -> dict[str, Any]:
    """What a player's page shows. It is no larger after ten thousand matches than after sixty."""
    hands: Counter[str] = Counter()
    for step in steps:
        if step.hands:
            hands.update(step.hands)
    peak = max(steps, key=lambda step: step.after)
    last, points = len(steps) - 1, min(len(steps), CHART_POINTS)
    charted = [round(point * last / max(points - 1, 1)) for point in range(points)]
    return {
        "chart": [[i + 1, steps[i].at, steps[i].after, steps[i].uncertainty] for i in charted],
        "peak": [peak.after, peak.at],
        "expected_wins": round(sum(step.chance for step in steps if step.outcome != DRAWN), 1),
        "latest": steps[-PROFILE_MATCHES:],
        "partners": partners(steps, PROFILE_RECORDS),
        "opponents": opponents(steps, PROFILE_RECORDS),
        "hands": hands,
    }
