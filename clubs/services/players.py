"""Keeping the list of players: adding, importing, renaming, hiding and anonymising."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import IntegrityError
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Player, Role
from clubs.protocols import roster_policies
from clubs.selectors.mentions import mentions_of
from clubs.selectors.roster import player_ids, player_in
from clubs.services.earlier_names import note_own_name
from clubs.services.lineups import check_not_an_alias
from clubs.services.locks import lock_club
from clubs.spreadsheets import PlayerRow, Skipped
from clubs.topics import recheck_viewers
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from core.text.names import clean_name, name_key


def lock_roster(club: Club, by: Actor) -> None:
    require_role(by, lock_club(club, alone=True), Role.ORGANISER)


def announce_change(club: Club) -> None:
    """Closed streams reconnect, and so show the names as they are now."""
    for policy in roster_policies():
        policy.changed(club)
    recheck_viewers(club.pk)


def add_player(*, club: Club, name: str, by: Actor, hidden: bool = False) -> Player:
    """Adding an archived player's name brings them back."""
    with writing():
        lock_roster(club, by)
        name = _checked_name(club, name)
        player, new = club.players.get_or_create(
            name_key=name_key(name), defaults={"name": name, "hidden": hidden}
        )
        if new:
            return player
        if not player.archived:
            raise Conflict(
                _("%(name)s is already a player. If they are two people, add an initial to one."),
                name=player.name,
            )
        return edit_player(
            club=club, player_id=player.pk, by=by, archived=False, hidden=hidden or None
        )


@dataclass(frozen=True)
class PlayerImport:
    added: list[PlayerRow]
    known: list[PlayerRow]
    """Already in the club, and left as they are."""
    skipped: Sequence[Skipped] = ()
    warnings: Sequence[Invalid] = ()


def import_players(
    *, club: Club, rows: Sequence[PlayerRow], by: Actor, dry_run: bool = False
) -> PlayerImport:
    keyed = {name_key(row.name): row for row in rows}
    with writing():
        lock_roster(club, by)
        known = player_ids(club)
        new = {key: row for key, row in keyed.items() if key not in known}
        if not dry_run:
            players = [Player(club=club, name=row.name, name_key=key) for key, row in new.items()]
            Player.objects.bulk_create(players, batch_size=1000)
    return PlayerImport(list(new.values()), [row for key, row in keyed.items() if key in known])


def edit_player(
    *,
    club: Club,
    player_id: int,
    by: Actor,
    name: str | None = None,
    archived: bool | None = None,
    hidden: bool | None = None,
) -> Player:
    """None leaves a detail as it is."""
    with writing():
        lock_roster(club, by)
        player = player_in(club, player_id)
        before = (player.name, player.archived, player.hidden)
        player.name = player.name if name is None else _checked_name(club, name)
        player.archived = player.archived if archived is None else archived
        player.hidden = player.hidden if hidden is None else hidden
        if before != (player.name, player.archived, player.hidden):
            if player.name != before[0]:
                note_own_name(player, before[0])
                player.name_key = name_key(player.name)
            _save(player)
            announce_change(club)
    return player


def anonymise_player(*, club: Club, player_id: int, by: Actor) -> Player:
    """Forget the name for good. The matches stay, so nobody's results change."""
    with writing():
        lock_roster(club, by)
        player = player_in(club, player_id)
        for mention in mentions_of(player):
            mention.text.save(mention.without)
        former_name, player.name = player.name, player.alias
        # Another club's export may have brought in a player who is called just that.
        while club.players.exclude(pk=player.pk).filter(name_key=player.name).exists():
            player.name += "*"
        player.name_key = player.name
        player.archived = player.hidden = True
        _save(player)
        player.merged.update(name_key="")
        player.earlier_names.all().delete()
        if former_name != player.name:
            for policy in roster_policies():
                policy.anonymised(player, former_name)
        announce_change(club)
    return player


def _checked_name(club: Club, name: str) -> str:
    if not (name := clean_name(name)):
        raise Invalid(_("Give the player a name."))
    check_not_an_alias(club, name)
    return name


def _save(player: Player) -> None:
    try:
        player.save()
    except IntegrityError:
        raise Conflict(
            _("Another player is called %(name)s. If they are one person, merge the two."),
            name=player.name,
        ) from None
