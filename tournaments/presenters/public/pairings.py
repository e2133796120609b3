"""A round's tables: by number, by name, and as the bare scores that a stream sends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from django.utils.translation import gettext as _

from clubs.models import partnership
from core.text.names import search_key
from scoring.presenters.wording import totals_shown
from tournaments.presenters.public.showing import Showing
from tournaments.selectors import Listed, RoundView, Table, TableState

_WALKOVER, _DRAW = "walkover", "draw"
_UNSCORED = (TableState.READY, TableState.QUEUED, TableState.DELETED, _WALKOVER)


@dataclass(frozen=True, slots=True)
class Seat:
    """Where one entry is in a round. With no match, `note` says why."""

    entry: Listed
    table: int | None = None
    opponents: str = ""
    partner: str = ""
    queued: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class LiveTable:
    table: Table
    state: str
    words: str
    winner: str
    totals: tuple[int, int] | None
    found: bool

    @property
    def player_ids(self) -> list[int]:
        return [pk for entry in self.table.a + self.table.b for pk in entry.player_ids]

    @property
    def figures(self) -> Sequence[int | str]:
        match = self.table.match
        if self.totals and match and not match.result:
            return totals_shown(match)
        return self.totals or ()

    @property
    def sides(self) -> list[tuple[str, str, str, int | str | None]]:
        """Each side's letter, name, players (where the name is not theirs) and total."""
        a, b = self.figures or (None, None)
        table = self.table
        return [
            ("a", table.name_a, _players(table.a), a),
            ("b", table.name_b, _players(table.b), b),
        ]


def state_words() -> dict[str, str]:
    labels = {value: str(label) for value, label in TableState.choices}
    return labels | {_WALKOVER: _("A walkover"), _DRAW: _("A draw")}


def live_tables(view: RoundView, query: str = "") -> list[LiveTable]:
    words, wanted = state_words(), search_key(query)
    tables = []
    for table in view.tables:
        match, state = table.match, table.state.value
        result = table.result if table.settled else None
        if result and (result.walkover or not result.winner):
            state = _WALKOVER if result.walkover else _DRAW
        scored = match and not match.walkover and state not in _UNSCORED
        totals = (match.total_a, match.total_b) if match and scored else None
        if totals and result and table.is_series:
            totals = table.series.wins
        winner = (result and result.winner) or ""
        found = not wanted or any(answers_to(entry, wanted) for entry in table.a + table.b)
        tables.append(LiveTable(table, state, words[state], winner, totals, found))
    return tables


def answers_to(entry: Listed, wanted: str) -> bool:
    """`wanted` is a `search_key`."""
    return not wanted or any(wanted in search_key(name) for name in (entry.name, *entry.players))


def scores_of(view: RoundView | None, layout: str) -> dict[str, object]:
    """All that a hand can change, in the order of the tables. It fits a page of that `layout`."""
    tables = live_tables(view) if view else []
    marks = [(each.state, each.winner, *each.figures) for each in tables]
    return {"layout": layout, "words": state_words(), "tables": marks}


def layout_of(showing: Showing, view: RoundView | None) -> str:
    """A digest of all that the pairings page shows and `scores_of` does not."""
    shown: list[object] = [len(showing.rounds)]
    if view:
        shown += [(t.pairing.match_id, t.label, _names(*t.a, *t.b)) for t in view.tables]
        shown += [(t.is_series and t.series, t.pairing.when, t.pairing.where) for t in view.tables]
        shown += [(view.round.starts_at, view.round.where, showing.tournament.current_round)]
        shown += [(bye.kind, _names(bye.entry)) for bye in view.byes]
    return blake2b(repr(shown).encode(), digest_size=8).hexdigest()


def seats_by_name(view: RoundView) -> list[Seat]:
    seats = [Seat(bye.entry, note=bye.label) for bye in view.byes]
    for table in view.tables:
        queued = table.state == TableState.QUEUED
        for own, others in ((table.a, table.name_b), (table.b, table.name_a)):
            for entry in own:
                partner = partnership([other.name for other in own if other is not entry])
                seats.append(Seat(entry, table.pairing.table_given, others, partner, queued))
    return sorted(seats, key=lambda seat: name_order(seat.entry))


def name_order(entry: Listed) -> list[str]:
    """Alphabetical, with Team 2 before Team 10."""
    pieces = re.split(r"(\d+)", search_key(entry.name))
    return [piece.zfill(12) if piece.isdigit() else piece for piece in pieces]


def _players(side: tuple[Listed, ...]) -> str:
    return partnership([name for entry in side if entry.has_own_name for name in entry.players])


def _names(*entries: Listed) -> list[tuple[str, tuple[str, ...]]]:
    return [(entry.name, entry.players) for entry in entries]
