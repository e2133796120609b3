"""Each entry's line of the crosstable."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from .results import ByeKind, Pairing, Points, Round, System


class Outcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    WALKOVER_WON = "walkover_won"
    WALKOVER_LOST = "walkover_lost"
    BYE = "bye"
    HALF_BYE = "half_bye"
    ABSENT = "absent"
    REST = "rest"
    PENDING = "pending"
    VOID = "void"  # by a ruling, it counts for neither side


PLAYED = frozenset({Outcome.WON, Outcome.DRAWN, Outcome.LOST})
WALKOVERS = frozenset({Outcome.WALKOVER_WON, Outcome.WALKOVER_LOST})
MISSED = frozenset({Outcome.WALKOVER_LOST, Outcome.ABSENT, Outcome.HALF_BYE})
WINS = frozenset({Outcome.WON, Outcome.WALKOVER_WON, Outcome.BYE})
# For each side, by the winner and whether it was a walkover.
_OUTCOMES = {
    ("a", False): (Outcome.WON, Outcome.LOST),
    ("b", False): (Outcome.LOST, Outcome.WON),
    (None, False): (Outcome.DRAWN, Outcome.DRAWN),
    ("a", True): (Outcome.WALKOVER_WON, Outcome.WALKOVER_LOST),
    ("b", True): (Outcome.WALKOVER_LOST, Outcome.WALKOVER_WON),
    (None, True): (Outcome.WALKOVER_LOST, Outcome.WALKOVER_LOST),
}
_BOTH_PENDING = (Outcome.PENDING, Outcome.PENDING)


# Not frozen: a large field makes thousands, and a frozen one takes four times as long to make.
@dataclass(slots=True)
class Cell:
    """One entry's part in one round."""

    round: int
    outcome: Outcome
    points: float = 0
    opponents: tuple[int, ...] = ()
    partners: tuple[int, ...] = ()
    scored: int = 0
    conceded: int = 0


def tidy(value: float) -> float:
    """Make sums of points such as 0.1 compare equal whatever order they were added in."""
    return round(value, 6)


def crosstable(
    entries: Iterable[int],
    rounds: Sequence[Round],
    system: System,
    points: Points,
    voided: Collection[int] = (),
) -> dict[int, list[Cell]]:
    worth = {
        Outcome.WON: points.win,
        Outcome.WALKOVER_WON: points.win,
        Outcome.BYE: points.win,
        Outcome.DRAWN: points.draw,
        Outcome.HALF_BYE: points.draw,
        Outcome.LOST: points.loss,
    }
    lines: dict[int, list[Cell]] = {entry: [] for entry in entries}
    for number, round_ in enumerate(rounds, 1):
        cells: dict[int, Cell] = {}
        for pairing in round_.pairings:
            _add_cells(cells, number, pairing, worth)
            if voided and any(entry in voided for entry in pairing.entries):
                for entry in pairing.entries:
                    cells[entry] = Cell(number, Outcome.VOID, opponents=cells[entry].opponents)
        for bye in round_.byes:
            rests = bye.kind == ByeKind.BYE and system != System.SWISS
            outcome = Outcome.REST if rests else Outcome(bye.kind)
            cells[bye.entry] = Cell(number, outcome, worth.get(outcome, 0))
        absent = Cell(number, Outcome.ABSENT)
        for entry, line in lines.items():
            line.append(cells.get(entry, absent))
    return lines


def _add_cells(
    cells: dict[int, Cell], number: int, pairing: Pairing, worth: dict[Outcome, float]
) -> None:
    result = pairing.result
    a, b = result.totals if result and not result.walkover else (0, 0)
    for_a, for_b = _OUTCOMES[result.winner, result.walkover] if result else _BOTH_PENDING
    for outcome, own, others, scored, conceded in (
        (for_a, pairing.a, pairing.b, a, b),
        (for_b, pairing.b, pairing.a, b, a),
    ):
        points = worth.get(outcome, 0)
        for place, entry in enumerate(own):
            partners = own[:place] + own[place + 1 :] if len(own) > 1 else ()
            cells[entry] = Cell(number, outcome, points, others, partners, scored, conceded)
