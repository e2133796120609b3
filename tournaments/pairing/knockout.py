"""A bracket as a pure function of its seeding, its results and who has withdrawn."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum

from core.errors import Invalid
from core.errors import gettext_noop as _
from tournaments.tiebreaks import Pairing, Result

from .layout import (
    FINAL,
    SECOND_FINAL,
    THIRD_PLACE,
    Feeder,
    Position,
    Section,
    double_knockout_layout,
    knockout_layout,
)


class SlotState(StrEnum):
    WAITING = "waiting"  # for an earlier match
    READY = "ready"  # both sides are known, and there is no result yet
    PLAYED = "played"
    WALKOVER = "walkover"
    BYE = "bye"  # only one side will ever arrive
    UNUSED = "unused"  # neither will, or the second final is not needed


@dataclass(frozen=True, slots=True)
class Slot:
    position: Position
    state: SlotState
    a: int | None
    b: int | None
    winner: int | None
    result: Result | None


@dataclass(frozen=True, slots=True)
class Repair:
    """A stored match that no longer fits the bracket: give it the `right` sides, or remove it."""

    stored: Pairing
    right: Pairing | None


@dataclass(frozen=True, slots=True)
class Bracket:
    """`places` holds those whose place is known or shared so far: not those who could yet win."""

    seeded: tuple[int, ...]
    slots: tuple[Slot, ...]
    places: Mapping[int, int]
    repairs: tuple[Repair, ...]
    untitled: frozenset[int] = frozenset()
    """Both sides of each match that neither stayed to play."""

    @property
    def playable(self) -> tuple[Slot, ...]:
        """The slots of the earliest wave that still has a match to play."""
        ready = [slot for slot in self.slots if slot.state == SlotState.READY]
        wave = min((slot.position.wave for slot in ready), default=0)
        return tuple(slot for slot in ready if slot.position.wave == wave)

    @property
    def champion(self) -> int | None:
        return next((entry for entry, place in self.places.items() if place == 1), None)


def check_knockout_result(result: Result) -> None:
    if result.winner is None and not result.walkover:
        raise Invalid(
            _("A knockout match cannot be drawn. Play one more hand, or name the winner.")
        )


def build_bracket(
    seeded: Sequence[int],
    pairings: Iterable[Pairing] = (),
    withdrawn: Sequence[int] = (),
    *,
    double: bool = False,
    third_place: bool = False,
) -> Bracket:
    """Give `withdrawn` in order of leaving: of two who have left, the later had the walkover."""
    size = len(seeded)
    layout = (
        double_knockout_layout(size) if double else knockout_layout(size, third_place=third_place)
    )
    play = _Play(seeded, {pairing.slot: pairing for pairing in pairings}, withdrawn)
    slots = {position.key: play.resolve(position) for position in layout}
    places = _places(seeded, slots, play.contested)
    abandoned = _abandoned(list(slots.values()), play.left)
    for winner, loser in abandoned:
        places.pop(winner, None)
        if loser in places:
            places[winner] = places[loser]
    untitled = frozenset(entry for sides in abandoned for entry in sides)
    return Bracket(tuple(seeded), tuple(slots.values()), places, play.repairs(slots), untitled)


class _Gap(Enum):
    UNKNOWN = "unknown"
    NOBODY = "nobody"


_Side = int | _Gap


class _Play:
    def __init__(
        self, seeded: Sequence[int], stored: Mapping[str, Pairing], withdrawn: Sequence[int]
    ) -> None:
        self.seeded = seeded
        self.stored = stored
        self.left = {entry: order for order, entry in enumerate(withdrawn)}
        self.sides: dict[str, tuple[_Side, _Side]] = {}
        self.outcomes: dict[str, tuple[_Side, _Side]] = {}
        self.contested: set[str] = set()

    def resolve(self, position: Position) -> Slot:
        a, b = map(self._arriving, position.feeders)
        if position.key == SECOND_FINAL and not self._second_final_possible():
            a = b = _Gap.NOBODY
        self.sides[position.key] = a, b
        if _Gap.NOBODY not in (a, b):
            self.contested.add(position.key)
        result = self._result(position.key, a, b)
        state, winner, loser = self._decide(position.key, a, b, result)
        self.outcomes[position.key] = winner, loser
        return Slot(position, state, _entry(a), _entry(b), _entry(winner), result)

    def repairs(self, slots: Mapping[str, Slot]) -> tuple[Repair, ...]:
        found = []
        for key, stored in self.stored.items():
            a, b = (slots[key].a, slots[key].b) if key in slots else (None, None)
            if stored.entries == (a, b):
                continue
            if a is not None and b is not None and slots[key].state == SlotState.READY:
                found.append(Repair(stored, Pairing((a,), (b,), slot=key)))
            else:
                found.append(Repair(stored, None))
        return tuple(found)

    def _arriving(self, feeder: Feeder) -> _Side:
        if feeder.seed is None:
            return self.outcomes[feeder.slot][feeder.loser]
        return self.seeded[feeder.seed - 1] if feeder.seed <= len(self.seeded) else _Gap.NOBODY

    def _second_final_possible(self) -> bool:
        loser = self.outcomes[FINAL][1]
        return loser is _Gap.UNKNOWN or (isinstance(loser, int) and loser == self.sides[FINAL][0])

    def _is_stored(self, key: str, a: _Side, b: _Side) -> bool:
        return key in self.stored and self.stored[key].entries == (a, b)

    def _result(self, key: str, a: _Side, b: _Side) -> Result | None:
        result = self.stored[key].result if self._is_stored(key, a, b) else None
        return result if result and (result.winner or result.walkover) else None

    def _decide(
        self, key: str, a: _Side, b: _Side, result: Result | None
    ) -> tuple[SlotState, _Side, _Side]:
        if a is _Gap.NOBODY and b is _Gap.NOBODY:
            return SlotState.UNUSED, a, b
        if a is _Gap.NOBODY or b is _Gap.NOBODY:
            return SlotState.BYE, b if a is _Gap.NOBODY else a, _Gap.NOBODY
        if isinstance(a, _Gap) or isinstance(b, _Gap):
            return SlotState.WAITING, _Gap.UNKNOWN, _Gap.UNKNOWN
        if result is not None:
            state = SlotState.WALKOVER if result.walkover else SlotState.PLAYED
            outcomes: dict[str | None, tuple[_Side, _Side]] = {"a": (a, b), "b": (b, a)}
            return state, *outcomes.get(result.winner, (_Gap.NOBODY, _Gap.NOBODY))
        if (a in self.left or b in self.left) and not self._is_stored(key, a, b):
            loser, winner = sorted((a, b), key=lambda entry: self.left.get(entry, len(self.left)))
            return SlotState.WALKOVER, winner, loser
        return SlotState.READY, _Gap.UNKNOWN, _Gap.UNKNOWN


def _entry(side: _Side) -> int | None:
    return side if isinstance(side, int) else None


def _abandoned(slots: Sequence[Slot], withdrawn: Collection[int]) -> list[tuple[int, int]]:
    """(winner, loser) of each walkover, latest first, whose sides both left and played no more."""
    gone, found = set(withdrawn), []
    for slot in sorted(slots, key=lambda slot: slot.position.wave, reverse=True):
        if slot.a is None or slot.b is None:
            continue
        if slot.state == SlotState.PLAYED:
            gone -= {slot.a, slot.b}
        elif slot.winner is not None and {slot.a, slot.b} <= gone:
            found.append((slot.a, slot.b) if slot.winner == slot.a else (slot.b, slot.a))
    return found


def _places(
    seeded: Sequence[int], slots: Mapping[str, Slot], contested: set[str]
) -> dict[int, int]:
    """Rank by the wave in which each went out, leaving room for those about to go out too."""
    drops = {
        feeder.slot: slot.position.wave
        for key, slot in slots.items()
        for feeder in slot.position.feeders
        if feeder.loser and key != THIRD_PLACE and slot.state != SlotState.UNUSED
    }
    out: dict[int, float] = {}
    undecided = []
    for key, slot in slots.items():
        if key not in contested or slot.position.section == Section.THIRD_PLACE:
            continue
        if slot.state in (SlotState.WAITING, SlotState.READY):
            undecided += [] if key in drops else [slot.position.wave]
        elif slot.winner is None or key not in drops:
            losers = (e for e in (slot.a, slot.b) if e is not None and e != slot.winner)
            out |= dict.fromkeys(losers, drops.get(key, slot.position.wave))
    if THIRD_PLACE in slots and (third := slots[THIRD_PLACE].winner) is not None:
        out[third] += 0.5
    exits = [*out.values(), *undecided]
    place_after = {w: max(2, len(seeded) + 1 - sum(e <= w for e in exits)) for w in set(exits)}
    places = {entry: place_after[wave] for entry, wave in out.items()}
    alive = [entry for entry in seeded if entry not in out]
    return {alive[0]: 1, **places} if len(alive) == 1 else places
