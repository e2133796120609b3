"""Using the ratings: the chance of winning, and the fairest partnerships."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs.selectors.roster import player_ids
from core.errors import Invalid
from core.text.names import clean_name, name_key
from rankings.models import Ledger, PlayerRating
from rankings.ratings import Rating, Table, chance, fair_tables, partnerships
from rankings.selectors.leaderboards import Leaderboard, live_ledgers
from scoring.models import Match

MOST_PRESENT = 200


class Entrant(NamedTuple):
    name: str
    rating: Rating


@dataclass(frozen=True)
class Matchup:
    a: tuple[Entrant, Entrant]
    b: tuple[Entrant, Entrant]
    chance_a: float

    @property
    def seats(self) -> list[str]:
        return [self.a[0].name, self.b[0].name, self.a[1].name, self.b[1].name]


@dataclass(frozen=True)
class FairSeating:
    tables: list[Matchup]
    alternatives: list[Matchup]
    """Where four are present, the two less even ways for them to pair up."""
    sitting_out: list[str]


def forecast(board: Leaderboard, a: Sequence[str], b: Sequence[str]) -> float:
    """The chance that side `a` wins."""
    if len(a) != 2 or len(b) != 2:
        raise Invalid(_("Name two players for each side."))
    a1, a2, b1, b2 = (entrant.rating for entrant in _entrants(board, [*a, *b]))
    return chance((a1, a2), (b1, b2))


def fair_seating(board: Leaderboard, names: Sequence[str]) -> FairSeating:
    """Those named last sit out, if the tables do not come out even."""
    if not 4 <= len(names) <= MOST_PRESENT:
        raise Invalid(
            _("Choose from 4 to %(most)s players, not %(count)s."),
            most=MOST_PRESENT,
            count=len(names),
        )
    present = _entrants(board, names)
    ratings = {index: entrant.rating for index, entrant in enumerate(present)}

    def matchup(table: Table) -> Matchup:
        a1, a2, b1, b2 = (present[index] for index in (*table.a, *table.b))
        return Matchup((a1, a2), (b1, b2), table.chance_a)

    if len(present) == 4:
        best, *others = map(matchup, partnerships(ratings))
        return FairSeating([best], others, [])
    tables, sitting_out = fair_tables(ratings)
    return FairSeating([*map(matchup, tables)], [], [present[index].name for index in sitting_out])


def _entrants(board: Leaderboard, typed: Sequence[str]) -> list[Entrant]:
    """An unknown name is a newcomer's. So, to outsiders, is a hidden player's own."""
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        if not name:
            raise Invalid(_("A player's name cannot be empty."))
        if name_key(name) in names:
            raise Invalid(_("%(name)s is named twice."), name=name)
        names[name_key(name)] = name

    ids = player_ids(board.club)
    known = board.club.players.in_bulk([ids[key] for key in names if key in ids])
    found = {
        key: player
        for key in names
        if (player := known.get(ids.get(key, 0)))
        and (board.insider or not player.hidden or key == player.alias)
    }
    ratings = board.ratings([player.pk for player in found.values()])
    newcomer = board.ledger.newcomer
    return [
        Entrant(player.name_for(insider=board.insider), ratings.get(player.pk, newcomer))
        if (player := found.get(key))
        else Entrant(name, newcomer)
        for key, name in names.items()
    ]


def ratings_at(match: Match) -> list[Rating] | None:
    """By seat. None unless all four are named, and one of them has been rated."""
    players = [player for player in match.player_ids if player]
    if len(players) < 4:
        return None
    ledger = live_ledgers(match.club_id).filter(game=match.game, season=None)
    rows = PlayerRating.objects.filter(player__in=players, ledger__in=ledger).values_list(
        "player", "rating", "uncertainty", "provisional", "ledger__newcomer_uncertainty"
    )
    if not rows:
        return None
    known = {row[0]: Rating._make(row[1:4]) for row in rows}
    newcomer = Ledger(newcomer_uncertainty=rows[0][4]).newcomer
    return [known.get(player, newcomer) for player in players]
