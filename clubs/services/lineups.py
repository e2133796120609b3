"""Finding a club's players and teams by name, and making those that are new."""

from clubs.models import Club, Player, Team
from clubs.names import clean_name, name_key


def player_named(club: Club, name: str) -> Player:
    """Sitting down to play brings an archived player back."""
    name = clean_name(name)
    player, _ = club.players.get_or_create(name_key=name_key(name), defaults={"name": name})
    if player.archived:
        player.archived = False
        player.save(update_fields=["archived"])
    return player


def team_of(one: Player, another: Player) -> Team:
    first, second = sorted((one, another), key=lambda player: player.pk)
    team, _ = Team.objects.get_or_create(
        first=first, second=second, defaults={"club_id": first.club_id}
    )
    return team
