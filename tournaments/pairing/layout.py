"""The shape of a bracket before anyone plays: its slots, and what feeds each."""

from dataclasses import dataclass
from enum import StrEnum

from core.errors import gettext_noop as _

FINAL = "F1"
SECOND_FINAL = "F2"
THIRD_PLACE = "T"


class Section(StrEnum):
    WINNERS = "winners"  # the whole of a single knockout
    LOSERS = "losers"
    FINAL = "final"
    THIRD_PLACE = "third_place"


@dataclass(frozen=True, slots=True)
class Feeder:
    """Where a side comes from: a seed, or the winner or `loser` of another slot."""

    seed: int | None = None
    slot: str = ""
    loser: bool = False


@dataclass(frozen=True, slots=True)
class Position:
    """`column` and `row` count from 1 in the section. Slots of one `wave` are played together.

    `name` is the round's name, to be translated and then given the column as `number`.
    """

    key: str
    section: Section
    column: int
    row: int
    wave: int
    name: str
    feeders: tuple[Feeder, Feeder]


def depth(size: int) -> int:
    return (size - 1).bit_length()


def seed_order(size: int) -> list[int]:
    """Seeds from the top of the draw to the bottom; those above `size` stand for byes."""
    order = [1]
    for _level in range(depth(size)):
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def knockout_layout(size: int, *, third_place: bool) -> list[Position]:
    last = depth(size)
    names = {last: _("Final"), last - 1: _("Semi-finals"), last - 2: _("Quarter-finals")}
    columns = _winners(size, names, _("Round %(number)s"))
    positions = [position for column in columns for position in column]
    if third_place and last > 1:
        one, other = _losers_of(columns[-2])
        name = _("Third place")
        positions.append(Position(THIRD_PLACE, Section.THIRD_PLACE, 1, 1, last, name, (one, other)))
    return positions


def double_knockout_layout(size: int) -> list[Position]:
    winners = _winners(size, {depth(size): _("Winners' final")}, _("Winners' round %(number)s"))
    losers: list[list[Position]] = []

    def add_column(sides: list[tuple[Feeder, Feeder]]) -> list[Feeder]:
        number = len(losers) + 1
        is_last = number == 2 * len(winners) - 2
        name = _("Losers' final") if is_last else _("Losers' round %(number)s")
        losers.append(_column("L", Section.LOSERS, number, number + 1, name, sides))
        return _winners_of(losers[-1])

    alive = _losers_of(winners[0])
    for turn, column in enumerate(winners[1:]):
        alive = add_column(_in_twos(alive))
        alive = add_column(list(zip(_crossed(_losers_of(column), turn), alive, strict=True)))

    wave = 2 * len(winners)
    finalists = (_winners_of(winners[-1])[0], alive[0])
    again = (Feeder(slot=FINAL, loser=True), Feeder(slot=FINAL))
    return [
        *(position for column in winners + losers for position in column),
        Position(FINAL, Section.FINAL, 1, 1, wave, _("Final"), finalists),
        Position(SECOND_FINAL, Section.FINAL, 2, 1, wave + 1, _("Second final"), again),
    ]


def _crossed(dropping: list[Feeder], turn: int) -> list[Feeder]:
    """Drop each round's losers in a different order, far from those they have beaten."""
    half = len(dropping) // 2
    shifted = dropping[half:] + dropping[:half]
    return (dropping[::-1], shifted[::-1], shifted, dropping)[turn % 4]


def _winners(size: int, names: dict[int, str], otherwise: str) -> list[list[Position]]:
    columns = []
    alive = [Feeder(seed=seed) for seed in seed_order(size)]
    for number in range(1, depth(size) + 1):
        name = names.get(number, otherwise)
        columns.append(_column("W", Section.WINNERS, number, number, name, _in_twos(alive)))
        alive = _winners_of(columns[-1])
    return columns


def _column(
    letter: str,
    section: Section,
    number: int,
    wave: int,
    name: str,
    sides: list[tuple[Feeder, Feeder]],
) -> list[Position]:
    return [
        Position(f"{letter}{number}-{row}", section, number, row, wave, name, feeders)
        for row, feeders in enumerate(sides, 1)
    ]


def _in_twos(feeders: list[Feeder]) -> list[tuple[Feeder, Feeder]]:
    return list(zip(feeders[::2], feeders[1::2], strict=True))


def _winners_of(column: list[Position]) -> list[Feeder]:
    return [Feeder(slot=position.key) for position in column]


def _losers_of(column: list[Position]) -> list[Feeder]:
    return [Feeder(slot=position.key, loser=True) for position in column]
