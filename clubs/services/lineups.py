"""Finding a club's players and teams by name, and making those that are new."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from clubs.keys import new_public_id
from clubs.models import Club, Player, Team
from clubs.selectors.roster import player_called
from core.errors import Invalid
from core.text.names import clean_name, name_key


def player_named(club: Club, name: str) -> Player:
    """Sitting down to play brings an archived player back."""
    name = clean_name(name)
    player = player_called(club, name)
    if player is None:
        check_not_an_alias(club, name)
        player, _new = club.players.get_or_create(name_key=name_key(name), defaults={"name": name})
    if player.archived:
        player.archived = False
        player.save(update_fields=["archived"])
    return player


def public_player_named(club: Club, name: str) -> Player:
    """For a name typed by a stranger, who must not learn whether a hidden player has it.

    Then they get a player of that name who is not hidden, whom an organiser is offered to merge.
    """
    name = clean_name(name)
    known = player_called(club, name)
    if known is None or not known.hidden:
        return player_named(club, name)
    # No name has a key with a space in it.
    namesake, _new = club.players.get_or_create(
        name_key__startswith=f"{name_key(name)} ",
        hidden=False,
        defaults={"name": name, "name_key": f"{name_key(name)} {new_public_id()}"},
    )
    return namesake


def check_not_an_alias(club: Club, name: str) -> None:
    """Nobody new may be called what the public knows a hidden player as."""
    key = name_key(name)
    if not key.startswith("#") or club.players.filter(name_key=key).exists():
        return
    if any(player.alias == key for player in club.players.filter(hidden=True)):
        raise Invalid(_("%(name)s stands for a hidden player. Type a name instead."), name=name)


def check_not_hidden(club: Club, names: Iterable[str]) -> None:
    """For names typed with only a match's key, whose holder would see the alias beside them."""
    for name in map(clean_name, names):
        if (player := player_called(club, name)) and player.hidden:
            raise Invalid(
                _("Ask the organiser to enter %(name)s. If this is someone new, add an initial."),
                name=name,
            )


def team_of(one: Player, another: Player) -> Team:
    first, second = sorted((one, another), key=lambda player: player.pk)
    team, _new = Team.objects.get_or_create(
        first=first, second=second, defaults={"club_id": first.club_id}
    )
    if team.club_id != first.club_id:  # a draft had made it
        team.club_id = first.club_id
        team.save(update_fields=["club"])
    return team
