"""Every card of a tournament from one load, so that a result costs the same for 8 cards or 256."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from core.live.freshness import SharedLoad
from tournaments.models import Announcement, Entry, EntryStatus, Tournament
from tournaments.pairing import SlotState
from tournaments.selectors.announcements import announcements_of
from tournaments.selectors.cards import Card
from tournaments.selectors.entries import listed_entries
from tournaments.selectors.rounds import Resting, RoundView, Table, open_rounds
from tournaments.selectors.standings import Standing, Standings, standings_of
from tournaments.selectors.versions import version_of

# A player renamed in the club does not move the tournament's version.
_SECONDS_KEPT = 30


@dataclass(frozen=True)
class Room:
    """It is shared between threads, so change nothing in it. Its matches lack the latest hands."""

    tournament: Tournament
    entries: dict[int, Entry]
    view: RoundView | None
    standings: Standings
    announcements: list[Announcement]
    fixtures: Sequence[Table] = ()

    def card(self, entry: Entry, number: int | None = None) -> Card:
        """In a league, `number` is the round whose fixture it opens on."""
        card = Card(
            self.entries.get(entry.pk, entry),
            self.view.round if self.view else None,
            self._tables.get(entry.pk),
            self._byes.get(entry.pk),
            self._rows.get(entry.pk),
            self.standings.current,
            self.standings.size,
        )
        if not self.fixtures:
            return card
        own = (table for table in self.fixtures if entry.pk in table.pairing.entry_ids)
        return card.on_fixture(own, number)

    def place_in_line(self, entry: Entry) -> int:
        """On the waiting list, counted from 1."""
        waiting = [pk for pk, each in self.entries.items() if each.status == EntryStatus.WAITING]
        return 1 + sum(pk < entry.pk for pk in waiting)

    @cached_property
    def knocked_out(self) -> set[int]:
        """Those with no match left in the bracket, or who did not reach it."""
        bracket = self.standings.bracket if self.view and self.view.round.in_bracket else None
        if bracket is None:
            return set()
        open_slots = [s for s in bracket.slots if s.state in (SlotState.WAITING, SlotState.READY)]
        playing = {entry for slot in open_slots for entry in (slot.a, slot.b)}
        placed = set(bracket.places) - playing - {bracket.champion}
        return placed | (set(self._rows) - set(bracket.seeded))

    @cached_property
    def _tables(self) -> dict[int, Table]:
        tables = self.view.tables if self.view else []
        return {pk: table for table in tables for pk in table.pairing.entry_ids}

    @cached_property
    def _byes(self) -> dict[int, Resting]:
        return {bye.entry.id: bye for bye in self.view.byes} if self.view else {}

    @cached_property
    def _rows(self) -> dict[int, Standing]:
        return {row.entry.id: row for row in self.standings.rows}


def room_of(tournament: Tournament) -> Room:
    """At most one small query, unless the tournament has changed since anyone here last asked."""
    _stamp, room = _shared(tournament, tournament.public_id).get()
    return room


_Stamped = tuple[tuple[int, float], Room]


@lru_cache(maxsize=64)
def _shared(known: Tournament, _public_id: str) -> SharedLoad[_Stamped]:
    """Tournaments are equal by their keys, which a restore may give to another."""

    def load(former: _Stamped | None) -> _Stamped:
        stamp = version_of(known), time.monotonic() // _SECONDS_KEPT
        return former if former and former[0] == stamp else (stamp, _load(known))

    return SharedLoad(load)


def _load(known: Tournament) -> Room:
    tournament = Tournament.objects.select_related("club").filter(pk=known.pk).first() or known
    listed = listed_entries(tournament, insider=True)
    views = open_rounds(tournament, insider=True, entries=listed)
    return Room(
        tournament,
        tournament.entries.select_related("first", "second").in_bulk(),
        views[-1] if views else None,
        standings_of(tournament, insider=True, entries=listed),
        announcements_of(tournament, insider=False),
        [table for view in views if view.round.is_fixtures for table in view.tables],
    )
