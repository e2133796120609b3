"""What one team should be doing now."""

from dataclasses import dataclass

from scoring.rules import Side
from tournaments.access import closed_to_teams
from tournaments.models import Entry, Pairing, Round, Stance
from tournaments.selectors.entries import Listed, listed_entries
from tournaments.selectors.rounds import Resting, Table, TableState, resting, tables_from
from tournaments.selectors.standings import Standing, standings_of


@dataclass(frozen=True)
class Card:
    """In the latest `round` the entry has a `table`, a `bye`, or neither if it is not in it."""

    entry: Entry
    round: Round | None
    table: Table | None
    bye: Resting | None
    standing: Standing | None
    standings_current: bool
    field_size: int

    @property
    def side(self) -> Side | None:
        if self.table is None:
            return None
        return "a" if self.entry.pk in self.table.pairing.side_a else "b"

    @property
    def opponents(self) -> tuple[Listed, ...]:
        if self.table is None:
            return ()
        return self.table.b if self.side == "a" else self.table.a

    @property
    def partner(self) -> Listed | None:
        """In a mixer."""
        if self.table is None:
            return None
        own = self.table.a if self.side == "a" else self.table.b
        return next((other for other in own if other.id != self.entry.pk), None)

    @property
    def may_change(self) -> bool:
        """Whether the team can still score, correct or dispute its match."""
        return self.table is not None and not closed_to_teams(self.table.pairing)

    @property
    def should_confirm(self) -> bool:
        table = self.table
        if table is None or table.state not in (TableState.UNCONFIRMED, TableState.DISPUTED):
            return False
        return bool(
            table.match and table.match.in_series.stance_of(self.side or "") != Stance.AGREED
        )


def card_of(entry: Entry) -> Card:
    """It names only the entry's own table, whose players see each other's names."""
    tournament = entry.tournament
    round_ = tournament.rounds.published().last()
    table = bye = None
    pairings: list[Pairing] = []
    if round_:
        own = round_.pairings.filter(Pairing.seating(entry.pk))
        pairings = list(own.select_related("match__in_series"))
    wanted = {entry.pk, *(pk for pairing in pairings for pk in pairing.entry_ids)}
    entries = listed_entries(tournament, insider=True, only=wanted)
    if round_:
        tables = tables_from(pairings, entries)
        table = next((each for each in tables if entry.pk in each.pairing.entry_ids), None)
        rest = None if table else round_.byes.filter(entry=entry).first()
        if rest and entry.pk in entries:
            bye = resting(tournament, entries[entry.pk], rest.kind, in_bracket=round_.in_bracket)
    standings = standings_of(tournament, insider=True, entries=entries)
    standing = standings.row_of(entry.pk)
    return Card(entry, round_, table, bye, standing, standings.current, standings.size)
