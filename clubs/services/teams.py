"""Naming and archiving teams. A team is its two players, so it has no duplicates of its own."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Club, Team
from clubs.protocols import roster_policies
from clubs.selectors.roster import team_in
from clubs.services.earlier_names import note_team_change
from clubs.services.lineups import player_named, team_of
from clubs.services.players import announce_change, lock_roster
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from core.text.names import clean_name, name_key


def add_team(*, club: Club, players: Sequence[str], by: Actor, name: str = "") -> Team:
    """Names find the club's players, or make them. A pair who have played already get the name."""
    with writing():
        lock_roster(club, by)
        pair = {player_named(club, player) for player in players[:2] if clean_name(player)}
        if len(players) != 2 or len(pair) != 2:
            raise Invalid(_("A team is two different players. Give both their names."))
        team = team_of(*pair)
        name = clean_name(name) or team.name
        if team.name and not team.archived and name_key(name) != name_key(team.name):
            raise Conflict(
                _("These two are already the team %(name)s. You can rename it."), name=team.name
            )
        return edit_team(club=club, team_id=team.pk, by=by, name=name, archived=False)


def edit_team(
    *, club: Club, team_id: int, by: Actor, name: str | None = None, archived: bool | None = None
) -> Team:
    """None leaves a detail as it is. With no name, a team goes by its players'."""
    with writing():
        lock_roster(club, by)
        team = team_in(club, team_id)
        former_name, was_archived = team.name, team.archived
        team.name = team.name if name is None else clean_name(name)
        team.archived = team.archived if archived is None else archived
        if (team.name, team.archived) == (former_name, was_archived):
            return team
        if team.name and not team.archived:
            _check_name_is_free(team)
        team.save(update_fields=["name", "archived"])
        if team.name != former_name:
            note_team_change(club.pk, (team.first_id, team.second_id), former_name, team.name)
            for policy in roster_policies():
                policy.team_renamed(team, former_name)
        announce_change(club)
    return team


def _check_name_is_free(team: Team) -> None:
    others = Team.objects.filter(club=team.club_id, archived=False).exclude(pk=team.pk)
    for other in others.exclude(name=""):
        if name_key(other.name) == name_key(team.name):
            raise Conflict(
                _("%(one)s and %(another)s are already called %(name)s. Rename or archive them."),
                one=other.first.name,
                another=other.second.name,
                name=other.name,
            )
