"""Making one player of two who are the same person."""

from django.db.models import RestrictedError
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Club, Player, Team
from clubs.protocols import roster_policies
from clubs.selectors.roster import player_in, teams_with
from clubs.services.discarding import check_no_draft
from clubs.services.earlier_names import note_own_name
from clubs.services.lineups import team_of
from clubs.services.players import announce_change, lock_roster
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from core.text.names import name_key


def merge_players(*, club: Club, keep_id: int, drop_id: int, by: Actor) -> Player:
    """All that was the dropped player's goes to the one kept, and teams that now coincide join."""
    with writing():
        lock_roster(club, by)
        check_no_draft(club)
        keep, drop = player_in(club, keep_id), player_in(club, drop_id)
        if keep == drop:
            raise Invalid(_("Choose two different players to merge."))
        keep.hidden |= drop.hidden
        keep.archived &= drop.archived
        keep.save(update_fields=["hidden", "archived"])
        teams = {
            team: _successor(team, keep, drop)
            for team in teams_with(drop)
            if keep not in team.players
        }
        for policy in roster_policies():
            policy.merge(keep=keep, drop=drop, teams=teams, by=by)
        drop.merged.update(into=keep)
        keep.merged.create(former_id=drop.pk, name_key=name_key(drop.name))
        note_own_name(keep, drop.name)
        for earlier in drop.earlier_names.values("name", "is_team"):
            keep.earlier_names.get_or_create(**earlier)
        try:
            teams_with(drop).delete()
            drop.delete()
        except RestrictedError:
            raise Conflict(
                _("%(one)s and %(another)s have been partners, so they are two people."),
                one=keep.name,
                another=drop.name,
            ) from None
        announce_change(club)
    return keep


def _successor(team: Team, keep: Player, drop: Player) -> Team:
    successor = team_of(keep, team.second if team.first == drop else team.first)
    if team.name and not successor.name:
        successor.name = team.name
        successor.save(update_fields=["name"])
    return successor
