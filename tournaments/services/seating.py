"""Who sits in a tournament's match: each entry's players, or their stand-ins for that round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from clubs.models import Team
from core.db.bulk import Insert
from scoring.models import Match
from scoring.rules import SIDES
from tournaments.models import Entry, EntryStatus, Pairing, StandIn, Tournament

Pair = tuple[int, int]


@dataclass(frozen=True)
class _Side:
    match: Match
    letter: str
    name: str
    players: list[int]
    regulars: bool

    @property
    def pair(self) -> Pair:
        return min(self.players), max(self.players)


def seat(tournament: Tournament, seated: Sequence[tuple[Pairing, Match]]) -> None:
    """Fill in each match's players, teams and names, without saving it."""
    entries = tournament.entries.only("tournament", "name", "status", "first", "second").in_bulk()
    rows = StandIn.objects.filter(entry__tournament=tournament)
    stand_ins = {row[:3]: row[3] for row in rows.values_list("entry", "number", "place", "player")}
    sides = [side for each in seated for side in _sides(*each, entries, stand_ins)]
    names = {side.pair: side.name if side.regulars else "" for side in sides if side.players}
    teams = _teams(tournament, names)
    for side in sides:
        seats = (0, 2) if side.letter == "a" else (1, 3)
        for number, player in zip(seats, side.players or (None, None), strict=True):
            setattr(side.match, f"seat{number}_id", player)
        setattr(side.match, f"team_{side.letter}_id", teams[side.pair] if side.players else None)
        setattr(side.match, f"name_{side.letter}", side.name)


def _sides(
    pairing: Pairing,
    match: Match,
    entries: Mapping[int, Entry],
    stand_ins: Mapping[tuple[int, int, int], int],
) -> Iterator[_Side]:
    everyone = [player for pk in pairing.entry_ids for player in entries[pk].player_ids]
    for letter, ids in zip(SIDES, (pairing.side_a, pairing.side_b), strict=True):
        own = [entries[pk] for pk in ids]
        regulars = [player for entry in own for player in entry.player_ids]
        players = [
            stand_in if stand_in and stand_in not in everyone else player
            for entry in own
            for place, player in enumerate(entry.player_ids)
            for stand_in in [stand_ins.get((entry.pk, pairing.round.number, place))]
        ]
        # One of a team that withdrew may have joined its opponents, and can have only one seat.
        if own[0].status == EntryStatus.WITHDRAWN and len(set(everyone)) < len(everyone):
            players = []
        name = own[0].name if len(own) == 1 else ""
        yield _Side(match, letter, name, players, regulars=players == regulars)


def _teams(tournament: Tournament, names: dict[Pair, str]) -> dict[Pair, int]:
    """The club's team for each pair of players. One that is new takes the name given."""
    rows = Team.objects.filter(first__in={first for first, _ in names})

    def stored() -> dict[Pair, int]:
        return {(one, other): pk for one, other, pk in rows.values_list("first", "second", "pk")}

    known = stored()
    # An import's draft may have made one of them, and would take it away if it failed.
    drafted = rows.filter(club__discarded=True).values_list("first", "second", "pk")
    if adopted := [pk for first, second, pk in drafted if (first, second) in names]:
        Team.objects.filter(pk__in=adopted).update(club=tournament.club)
    new = [(*pair, name) for pair, name in names.items() if pair not in known]
    if not new:
        return known
    team = Team(club=tournament.club)
    Insert(team, ("first", "second", "name"), new, ignore_conflicts=True).run()
    return stored()
