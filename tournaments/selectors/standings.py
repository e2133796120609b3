"""The standings as Celery last computed them, with names as they are now."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from tournaments import pairing as formats
from tournaments.computed import COLUMNS, STANDINGS
from tournaments.models import Tournament
from tournaments.selectors.entries import Entries, Listed, listed_entries
from tournaments.selectors.events import event_from
from tournaments.selectors.rulings import Ruled, rulings_of
from tournaments.tiebreaks import Row, Tally


@dataclass(frozen=True, slots=True)
class Standing(Tally[Listed]):
    """A tally with its entry's names. Until a playoff begins, `rank` counts within a group."""

    decided_by: str | None
    tiebreaks: dict[str, float]


@dataclass(frozen=True)
class Standings:
    """All but `rows` is worked out when asked for, from the results that `rows` came from."""

    current: bool
    rows: list[Standing]
    tiebreaks: list[str]
    entries: Entries
    _stored: dict[str, Any] = field(repr=False)
    _rulings: Callable[[], list[Ruled]] = field(default=list, repr=False)

    @property
    def size(self) -> int:
        return len(self._stored.get("rows", ()))

    @cached_property
    def event(self) -> formats.Event | None:
        """None until the first computation."""
        return event_from(self._stored["facts"]) if self._stored else None

    @cached_property
    def league(self) -> list[Row]:
        """The table before any playoff, group by group. Its rows' `cells` are the crosstable."""
        rows = formats.league_table(self.event) if self.event else []
        return [row for row in rows if row.entry in self.entries]

    def workings(self, entry_id: int) -> Row | None:
        """How each of an entry's tie-breaks came about."""
        return next((row for row in self.league if row.entry == entry_id), None)

    @cached_property
    def bracket(self) -> formats.Bracket | None:
        """As drawn, or as it would be drawn now; None while a league is being played."""
        return formats.bracket(self.event) if self.event else None

    @cached_property
    def qualifiers(self) -> formats.Qualifiers | None:
        """Who would make the playoff, and between whom only the seed decides."""
        event = self.event
        return formats.qualifiers(event) if event and event.settings.playoff else None

    @cached_property
    def planned_rounds(self) -> int:
        """The league's length, without any bracket."""
        return formats.planned_rounds(self.event) if self.event else 0

    @cached_property
    def takes_latecomers(self) -> bool:
        return self.event is None or formats.takes_late_entries(self.event)

    @cached_property
    def rulings(self) -> list[Ruled]:
        """Those in force."""
        any_made = self._stored.get("facts", {}).get("rulings")
        return [ruling for ruling in self._rulings() if ruling.in_force] if any_made else []

    def row_of(self, entry_id: int) -> Standing | None:
        return next((row for row in self.rows if row.entry.id == entry_id), None)


def standings_of(
    tournament: Tournament, *, insider: bool, entries: Entries | None = None
) -> Standings:
    snapshot = STANDINGS.read(tournament.pk)
    known = listed_entries(tournament, insider=insider) if entries is None else entries
    order = snapshot.data.get("tiebreaks", list(tournament.settings.tiebreak_order))
    rows = []
    for *columns, values in snapshot.data.get("rows", ()):
        if entry := known.get(columns[COLUMNS.index("entry")]):
            row = dict(zip(COLUMNS, map(plain_number, columns), strict=False), entry=entry)
            tiebreaks = dict(zip(order, map(plain_number, values), strict=True))
            rows.append(Standing(**row, tiebreaks=tiebreaks))
    event = partial(event_from, snapshot.data.get("facts", {}))
    rulings = partial(rulings_of, tournament, event, known, insider=insider)
    return Standings(snapshot.current, rows, order, known, snapshot.data, rulings)


def plain_number(value: Any) -> Any:
    """6 for 6.0, so that whole points are written without a fraction."""
    if isinstance(value, Decimal):
        value = float(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
