"""Finding a club's players and teams."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, MergedPlayer, Player, Team
from core.errors import NotFound
from core.text.names import name_key, search_key


def player_in(club: Club, player_id: int) -> Player:
    player = club.players.filter(pk=player_id).first()
    if player is None:
        raise NotFound(_("This club has no such player. They may have been merged into another."))
    return player


def team_in(club: Club, team_id: int) -> Team:
    team = club.teams.select_related("first", "second").filter(pk=team_id).first()
    if team is None:
        raise NotFound(_("This club has no such team."))
    return team


def player_called(club: Club, name: str) -> Player | None:
    """By their name, or by that of a player who was merged into them."""
    if not (key := name_key(name)):
        return None
    return club.players.filter(name_key=key).first() or merged_into(club, name_key=key)


def spelt_alike(club: Club, names: Sequence[str], *, insider: bool) -> dict[int, str]:
    """For each new name that is another spelling of a player's, its index and that player's."""
    new = {n: name for n, name in enumerate(names) if name and not player_called(club, name)}
    roster = find_players(club, insider=insider).order_by("-archived") if new else ()
    known = {search_key(player.name): player.name for player in roster}
    return {n: known[key] for n, name in new.items() if (key := search_key(name)) in known}


def merged_into(club: Club, **former: object) -> Player | None:
    merge = _merges(club).filter(**former).select_related("into").last()
    return merge.into if merge else None


def former_names(club: Club) -> dict[str, int]:
    """The player kept, by the `name_key` of each one who was merged."""
    return dict(_merges(club).exclude(name_key="").values_list("name_key", "into"))


def _merges(club: Club) -> QuerySet[MergedPlayer]:
    return MergedPlayer.objects.filter(into__club=club).order_by("pk")


def export_aliases(club: Club) -> dict[int, str]:
    """Each hidden player's alias, starred where an import has brought in someone called that."""
    named = dict(club.players.filter(name_key__startswith="#").values_list("name_key", "pk"))
    aliases = {}
    for player in club.players.filter(hidden=True):
        alias = player.alias
        while named.get(alias, player.pk) != player.pk:
            alias += "*"
        aliases[player.pk] = alias
    return aliases


def player_ids(club: Club) -> dict[str, int]:
    """By every `name_key` that a file may have for them: a name, a former one, or an alias."""
    aliases = {alias: pk for pk, alias in export_aliases(club).items()}
    return former_names(club) | aliases | dict(club.players.values_list("name_key", "pk"))


def teams_with(player: Player) -> QuerySet[Team]:
    teams = Team.objects.filter(Q(first=player) | Q(second=player))
    return teams.select_related("first", "second").order_by("pk")


def find_players(club: Club, search: str = "", *, insider: bool) -> QuerySet[Player]:
    """By name. Others do not find a hidden player, whose place in the list would give them away."""
    players = club.players.all() if insider else club.players.filter(hidden=False)
    if search_key(search):
        players = players.filter(pk__in=_matching(players.values_list("pk", "name"), search))
    return players.order_by("name_key")


def find_teams(club: Club, search: str = "", *, insider: bool) -> QuerySet[Team]:
    """By the team's name or a player's, as the reader sees them. Those with a name come first."""
    teams = club.teams.select_related("first", "second")
    if search_key(search):
        players = find_players(club, search, insider=insider).values("pk")
        names = ((team.pk, team.name_for(insider=insider)) for team in teams.exclude(name=""))
        by_name = Q(pk__in=_matching(names, search))
        teams = teams.filter(by_name | Q(first__in=players) | Q(second__in=players))
    return teams.alias(unnamed=Q(name="")).order_by("unnamed", "pk")


def _matching(names: Iterable[tuple[int, str]], search: str) -> set[int]:
    # In Python, since the two databases fold neither Arabic nor accents alike.
    words = [search_key(word) for word in search.split()]
    keys = ((pk, search_key(name)) for pk, name in names)
    return {pk for pk, key in keys if all(word in key for word in words)}


def likely_duplicates(club: Club) -> list[list[Player]]:
    """Players whose names differ only in accents or in the forms of alef, yeh and teh."""
    alike = defaultdict(list)
    for player in club.players.filter(archived=False).order_by("pk"):
        alike[search_key(player.name)].append(player)
    return [players for players in alike.values() if len(players) > 1]
