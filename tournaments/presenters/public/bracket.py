"""A bracket as columns of boxes. The style sheet draws the lines, so it mirrors by itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.translation import gettext as _

from tournaments.models import Pairing
from tournaments.pairing import Bracket, Feeder, Section, Slot, SlotState
from tournaments.pairing.knockout import build_bracket
from tournaments.pairing.layout import SECOND_FINAL, THIRD_PLACE
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.series import series_in_words
from tournaments.selectors.series import load_series, matches_of, series_of

_UNCONTESTED = (SlotState.BYE, SlotState.UNUSED)


@dataclass(frozen=True, slots=True)
class Contender:
    """An entry with its seed in the draw, or else words for whoever is still to come."""

    name: str
    seed: int | None = None
    total: int | None = None
    """In a series, its matches won."""
    won: bool = False
    player_ids: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Box:
    number: int | None
    """Matches are numbered in order of play. A bye has no number."""
    stage: str
    state: SlotState
    sides: tuple[Contender, Contender]
    note: str
    match_id: str
    series: str = ""


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    boxes: list[Box]
    joins: bool
    """Whether each box is fed by two of the column before."""


@dataclass(frozen=True, slots=True)
class Tree:
    title: str
    columns: list[Column]
    third_place: Box | None = None

    @property
    def boxes(self) -> list[Box]:
        fed = [box for column in self.columns for box in column.boxes]
        return [self.third_place, *fed] if self.third_place else fed

    def parts(self, *, most_rows: int, most_columns: int) -> Iterator["Tree"]:
        """Pieces that each fit a screen or a page. Later ones repeat the column they go on from."""
        count = max(1, len(self.columns[0].boxes) // most_rows)
        if count == 1 and len(self.columns) <= most_columns:
            yield self
            return
        taken = [column for column in self.columns[:most_columns] if len(column.boxes) >= count]
        for index in range(count):
            yield Tree(self.title, [_slice(column, index, count) for column in taken])
        if len(taken) < len(self.columns):
            rest = replace(self, columns=self.columns[len(taken) - 1 :])
            yield from rest.parts(most_rows=most_rows, most_columns=most_columns)


@dataclass(frozen=True, slots=True)
class Drawing:
    trees: list[Tree]
    provisional: bool

    @property
    def matches(self) -> list[Box]:
        numbered = [box for tree in self.trees for box in tree.boxes if box.number]
        return sorted(numbered, key=lambda box: box.number or 0)

    def parts(self, *, most_rows: int, most_columns: int) -> list[Tree]:
        limits = {"most_rows": most_rows, "most_columns": most_columns}
        return [part for tree in self.trees for part in tree.parts(**limits)]


def draw_bracket(showing: Showing) -> Drawing | None:
    """While a league is being played, the playoff that its present standings would give."""
    standings = showing.standings
    bracket = standings.bracket if showing.has_bracket else None
    if bracket is None and any(row.played for row in standings.rows):
        seeded = standings.qualifiers.seeded if standings.qualifiers else ()
        if len(seeded) > 1:
            bracket = build_bracket(seeded, third_place=showing.tournament.third_place)
    if bracket is None:
        return None
    begun = bool(standings.event and standings.event.bracket_rounds)
    return Drawing(_Draughtsman(showing, bracket).trees(), provisional=not begun)


class _Draughtsman:
    def __init__(self, showing: Showing, bracket: Bracket) -> None:
        self.showing = showing
        self.slots = {slot.position.key: slot for slot in bracket.slots}
        self.seeds = {entry: seed for seed, entry in enumerate(bracket.seeded, 1)}
        contested = [slot.position for slot in bracket.slots if slot.state not in _UNCONTESTED]
        contested.sort(key=lambda position: (position.wave, position.key != THIRD_PLACE))
        self.numbers = {position.key: number for number, position in enumerate(contested, 1)}
        published = Pairing.objects.filter(round__in=showing.rounds).exclude(slot="")
        self.seated = {each.slot: each for each in published.select_related("match")}
        load_series(self.seated.values())

    def trees(self) -> list[Tree]:
        winners = self._columns(Section.WINNERS, Section.FINAL)
        losers = self._columns(Section.LOSERS)
        if losers:
            return [Tree(_("Winners' bracket"), winners), Tree(_("Losers' bracket"), losers)]
        third = self._box(self.slots[THIRD_PLACE]) if THIRD_PLACE in self.numbers else None
        return [Tree("", winners, third)]

    def _columns(self, *sections: Section) -> list[Column]:
        slots = [slot for slot in self.slots.values() if slot.position.section in sections]
        columns: list[Column] = []
        places = groupby(slots, lambda slot: (slot.position.section, slot.position.column))
        for (section, _number), column in places:
            boxes = [self._box(slot) for slot in column]
            if section == Section.WINNERS or any(b.state != SlotState.UNUSED for b in boxes):
                joins = bool(columns) and len(boxes) < len(columns[-1].boxes)
                columns.append(Column(boxes[0].stage, boxes, joins))
        return columns

    def _box(self, slot: Slot) -> Box:
        position = slot.position
        pairing = self.seated.get(position.key)
        note = ""
        if slot.state == SlotState.WALKOVER:
            note = _("A walkover")
        elif slot.state == SlotState.READY and pairing:
            note = _("Table %(number)s") % {"number": pairing.table}
        elif slot.state == SlotState.WAITING and position.key == SECOND_FINAL:
            note = _("If needed")
        stage = _(position.name) % {"number": position.column}
        scores, words = slot.result.totals if slot.result else None, ""
        if pairing and pairing.best_of > 1:
            series = series_of(pairing, matches_of(pairing))
            scores = series.wins
            words = "" if series.result else series_in_words(series, pairing.best_of)
        shown = scores if scores and slot.state == SlotState.PLAYED else (None, None)
        sides = self._contender(slot, 0, shown[0]), self._contender(slot, 1, shown[1])
        match_id = pairing.match.public_id if pairing and pairing.match else ""
        return Box(self.numbers.get(position.key), stage, slot.state, sides, note, match_id, words)

    def _contender(self, slot: Slot, index: int, score: int | None) -> Contender:
        entry = (slot.a, slot.b)[index]
        if entry is None:
            return Contender(self._awaited(slot.position.feeders[index]) or _("Bye"))
        listed = self.showing.entries.get(entry)
        return Contender(
            self.showing.name_of(entry),
            self.seeds[entry],
            score,
            won=entry == slot.winner and slot.state != SlotState.BYE,
            player_ids=listed.player_ids if listed else (),
        )

    def _awaited(self, feeder: Feeder) -> str:
        """Who is still to come this way, looking back past any byes. Empty if nobody is."""
        source = self.slots.get(feeder.slot)
        if source and source.state in (SlotState.WAITING, SlotState.READY):
            words = (
                _("Loser of match %(number)s") if feeder.loser else _("Winner of match %(number)s")
            )
            return words % {"number": self.numbers[feeder.slot]}
        if source and source.state == SlotState.BYE and not feeder.loser:
            return "".join(map(self._awaited, source.position.feeders))
        return ""


def _slice(column: Column, index: int, count: int) -> Column:
    size = len(column.boxes) // count
    return Column(column.name, column.boxes[index * size : (index + 1) * size], column.joins)
