"""Reading the stored ratings, with names as they are now and as this reader may see them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, Player, Team, partnership
from clubs.selectors.roster import find_players
from core.errors import NotFound
from core.text.names import search_key
from rankings.computed.table import is_current
from rankings.models import Ledger, PlayerRating, Season, Standing, TeamRating
from rankings.ratings import ClubState, Parts, Rating
from scoring.rules import GAMES

Row = dict[str, Any]


def live_ledgers(club_id: int) -> QuerySet[Ledger]:
    return Ledger.objects.filter(club=club_id, stage=Ledger.Stage.LIVE).defer("state")


def games_played(club: Club) -> list[str]:
    """The games with a rated match, the most played first."""
    ledgers = live_ledgers(club.pk).filter(season=None, match_count__gt=0)
    return list(ledgers.order_by("-match_count", "-game").values_list("game", flat=True))


def main_game(club: Club) -> str:
    return (games_played(club) or list(GAMES))[0]


def season_of(club: Club, pk: int) -> Season:
    season = club.seasons.filter(pk=pk).first()
    if season is None:
        raise NotFound(_("This club has no such season. It may have been deleted."))
    return season


def person(player: Player, *, insider: bool) -> Row:
    """`id` is None where the reader may not open the player's page."""
    return {
        "id": player.pk if insider or not player.hidden else None,
        "name": player.name_for(insider=insider),
    }


@dataclass(frozen=True)
class Leaderboard:
    """One game's ratings in a club, over all time or for a season."""

    club: Club
    game: str
    season: Season | None = None
    insider: bool = False

    @property
    def period(self) -> str:
        return self.season.name if self.season else _("All time")

    @property
    def query(self) -> str:
        """For a link that stays in this game and season."""
        return f"game={self.game}&season={self.season.pk}" if self.season else f"game={self.game}"

    @cached_property
    def current(self) -> bool:
        return is_current(self.club.pk, self.game)

    @cached_property
    def ledger(self) -> Ledger:
        """An empty one if nothing has been rated."""
        stored = live_ledgers(self.club.pk).filter(game=self.game, season=self.season).first()
        return stored or Ledger(pk=0, newcomer_uncertainty=ClubState().newcomer.uncertainty)

    def players(self, search: str = "") -> QuerySet[PlayerRating]:
        rows = self.ledger.players.select_related("player").order_by("rank", "debut")
        return rows.filter(player__in=self._named(search)) if search else rows

    def teams(self, search: str = "") -> QuerySet[TeamRating]:
        rows = self.ledger.teams.select_related("first", "second").order_by("rank", "debut")
        if not search:
            return rows
        players, wanted = self._named(search), search_key(search)
        found = Q(first__in=players) | Q(second__in=players)
        teams = self._named_teams()
        named = [t for t in teams if wanted in search_key(t.name_for(insider=self.insider))]
        for team in named[:200]:
            found |= Q(first=team.first_id, second=team.second_id)
        return rows.filter(found)

    def by_place(self, *, teams: bool = False, search: str = "") -> QuerySet[Any]:
        """In the order of the pages, where the active come first."""
        return (self.teams(search) if teams else self.players(search)).order_by("place", "debut")

    def leaders(self, count: int, *, teams: bool = False) -> list[Row]:
        rows = self.by_place(teams=teams).filter(active=True)[:count]
        return self.describe_teams(rows) if teams else self.describe_players(rows)

    def ratings(self, players: list[int] | None = None) -> dict[int, Rating]:
        rows = self.ledger.players.all()
        if players is not None:
            rows = rows.filter(player__in=players)
        columns = rows.values_list("player", "rating", "uncertainty", "provisional")
        return {row[0]: Rating._make(row[1:]) for row in columns}

    def describe_players(self, rows: Iterable[PlayerRating]) -> list[Row]:
        described = []
        for row in rows:
            who = person(row.player, insider=self.insider)
            described.append({"player": who["id"], "name": who["name"], **describe_standing(row)})
        return described

    def describe_teams(self, rows: Iterable[TeamRating]) -> list[Row]:
        rows = list(rows)
        teams = self._named_teams().filter(first__in={row.first_id for row in rows})
        names = {(t.first_id, t.second_id): t.name_for(insider=self.insider) for t in teams}
        described = []
        for row in rows:
            players = [person(one, insider=self.insider) for one in (row.first, row.second)]
            own_name = names.get((row.first_id, row.second_id), "")
            name = own_name or partnership([one["name"] for one in players])
            who = {"name": name, "team_name": own_name, "players": players}
            described.append(who | describe_standing(row))
        return described

    def _named_teams(self) -> QuerySet[Team]:
        return (
            Team.objects.filter(club=self.club).exclude(name="").select_related("first", "second")
        )

    def _named(self, search: str) -> QuerySet[Player]:
        return find_players(self.club, search, insider=self.insider)


def describe_parts(parts: Sequence[int] | None) -> Row | None:
    """None only just after an upgrade, until the ratings have been rebuilt."""
    return Parts(*parts)._asdict() if parts else None


def describe_standing(row: Standing) -> Row:
    names = (
        *("rank", "place", "active", "rating", "uncertainty", "provisional"),
        *("played", "won", "drawn", "lost", "form", "moved", "places_moved", "change"),
    )
    return {name: getattr(row, name) for name in names}
