"""What one team should be doing now."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scoring.rules import Side
from tournaments.access import closed_to_teams
from tournaments.models import Entry, Pairing, Round
from tournaments.selectors.entries import Listed, listed_entries
from tournaments.selectors.fixtures import awaits, next_first
from tournaments.selectors.rounds import Resting, Table, resting, tables_from
from tournaments.selectors.standings import Standing, standings_of


@dataclass(frozen=True)
class Card:
    """In the latest `round` the entry has a `table`, a `bye`, or neither if it is not in it.

    In a league, `table` is one of its `fixtures`, and `round` is that fixture's.
    """

    entry: Entry
    round: Round | None
    table: Table | None
    bye: Resting | None
    standing: Standing | None
    standings_current: bool
    field_size: int
    fixtures: tuple[Table, ...] = ()

    def on_fixture(self, tables: Iterable[Table], number: int | None = None) -> "Card":
        """Open on the fixture of round `number`, or else the next, or else the last."""
        fixtures = next_first(tables, self.entry.pk)
        if not fixtures:
            return replace(self, bye=None)
        usual = fixtures[-1] if fixtures[0].settled else fixtures[0]
        table = next((each for each in fixtures if each.pairing.round.number == number), usual)
        return replace(self, round=table.pairing.round, table=table, bye=None, fixtures=fixtures)

    @property
    def side(self) -> Side | None:
        return self.table.side_of(self.entry.pk) if self.table else None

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
        return self.table is not None and awaits(self.table, self.entry.pk)


def card_of(entry: Entry) -> Card:
    """It names only the entry's own table, whose players see each other's names."""
    tournament = entry.tournament
    round_ = tournament.rounds.published().last()
    table = bye = None
    pairings: list[Pairing] = []
    if round_:
        rounds = tournament.rounds.published().filter(number__gte=tournament.first_open_round)
        own = Pairing.objects.filter(Pairing.seating(entry.pk), round__in=rounds)
        pairings = list(own.select_related("round", "match__in_series").order_by("round__number"))
        for pairing in pairings:
            pairing.round.tournament = tournament
    wanted = {entry.pk, *(pk for pairing in pairings for pk in pairing.entry_ids)}
    entries = listed_entries(tournament, insider=True, only=wanted)
    tables = tables_from(pairings, entries)
    if round_:
        table = next((each for each in tables if each.pairing.round == round_), None)
        rest = None if table else round_.byes.filter(entry=entry).first()
        if rest and entry.pk in entries:
            bye = resting(tournament, entries[entry.pk], rest.kind, in_bracket=round_.in_bracket)
    standings = standings_of(tournament, insider=True, entries=entries)
    standing = standings.row_of(entry.pk)
    card = Card(entry, round_, table, bye, standing, standings.current, standings.size)
    return card.on_fixture(tables) if round_ and round_.is_fixtures else card
