"""Everyone's place in a whole tournament, and the ties that an organiser could settle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from tournaments.tiebreaks import Row, TieRuling, settle

from .event import Event, bracket, league_table, qualifiers
from .knockout import Bracket
from .playoff import merit


@dataclass(frozen=True, slots=True)
class Tie:
    """Entries that are level after every tie-break, or that went out of a bracket together."""

    entries: tuple[int, ...]
    in_bracket: bool = False

    def is_settled_by(self, ruling: TieRuling) -> bool:
        return ruling.in_bracket == self.in_bracket and ruling.settles(self.entries)


def standings(event: Event) -> list[Row]:
    """Best first. Once a bracket has begun, `rank` is the place reached in it.

    Those who can still win it share first place, and those outside it follow in league order.
    """
    rows = league_table(event)
    if event.settings.fixtures:
        rows = _with_matches_in_hand(rows, event.withdrawn)
    if event.settings.groups > 1 and not event.has_divisions:
        rows.sort(key=lambda row: (row.disqualified, merit(row, row.rank, event.settings.rank_by)))
    drawn = bracket(event) if event.bracket_rounds else None
    if drawn is None:
        return rows
    out = [row for row in rows if row.disqualified]
    ranked = list(_settled(event, _in_bracket(rows, drawn)))
    shared: dict[int, int] = {}
    for row in rows:
        if row.entry not in drawn.seeded and not row.disqualified:
            ranked.append(replace(row, rank=shared.setdefault(row.rank, len(ranked) + 1)))
    return ranked + [replace(row, rank=len(ranked) + 1) for row in out]


def ties(event: Event) -> list[Tie]:
    """As they would stand with no ruling, the bracket's first."""
    found = []
    if event.bracket_rounds and (drawn := bracket(event)):
        placed = [row for row in _in_bracket(league_table(event), drawn) if not row.still_in]
        found += [Tie(entries, in_bracket=True) for entries in _level(placed, by_group=False)]
    if event.settings.has_league:
        found += map(Tie, _level(league_table(replace(event, rulings=())), by_group=True))
    if event.settings.playoff and (at_cut := qualifiers(event).across_groups):
        found.append(Tie(at_cut))
    return found


def _in_bracket(rows: Iterable[Row], drawn: Bracket) -> list[Row]:
    """By the place reached. Those who finished behind a disqualified entry move up."""
    inside = [(drawn.places.get(row.entry, 1), row) for row in rows if row.entry in drawn.seeded]
    vacated = [place for place, row in inside if row.disqualified]
    placed = [
        replace(
            row,
            rank=place - sum(other < place for other in vacated),
            still_in=row.entry not in drawn.places,
            by_ruling=False,
            may_have_title=row.may_have_title and row.entry not in drawn.untitled,
        )
        for place, row in inside
        if not row.disqualified
    ]
    return sorted(placed, key=lambda row: (row.rank, not row.still_in))


def _settled(event: Event, placed: Iterable[Row]) -> Iterator[Row]:
    rulings = [ruling for ruling in event.rulings if ruling.in_bracket]
    for (rank, still_in), level in groupby(placed, lambda row: (row.rank, row.still_in)):
        rows = {row.entry: row for row in level}
        places = settle(list(rows), () if still_in else rulings)
        for ahead, place in enumerate(places):
            for entry in place:
                yield replace(rows[entry], rank=rank + ahead, by_ruling=len(places) > 1)


def _level(rows: Iterable[Row], *, by_group: bool) -> list[tuple[int, ...]]:
    sharing = defaultdict(list)
    for row in rows:
        if not row.disqualified:
            sharing[by_group and row.group, row.rank].append(row.entry)
    return [tuple(entries) for entries in sharing.values() if len(entries) > 1]


def _with_matches_in_hand(rows: list[Row], withdrawn: set[int]) -> list[Row]:
    """One that withdrew is no measure, since all of its fixtures became walkovers at once."""
    most: dict[int, int] = {}
    for row in rows:
        if row.entry not in withdrawn:
            most[row.group] = max(row.played, most.get(row.group, 0))
    return [
        row if row.entry in withdrawn else replace(row, in_hand=most[row.group] - row.played)
        for row in rows
    ]
