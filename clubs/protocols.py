"""How the apps above `clubs` follow changes to who plays. `config` plugs their policies in."""

from collections.abc import Mapping
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from clubs.access import Actor
from clubs.models import Club, Player, Team


class RosterPolicy:
    """Override what concerns you. Changes are reported inside their transaction."""

    def merge(self, *, keep: Player, drop: Player, teams: Mapping[Team, Team], by: Actor) -> None:
        """Move all that points at `drop`, and at each of its teams, or refuse with the reason.

        `teams` gives the successor of each team. One made of both players has none.
        """

    def changed(self, club: Club) -> None:
        """A name, or who may see it, has changed."""

    def team_renamed(self, team: Team, former_name: str) -> None:
        """Follow with any copy of the name."""

    def anonymised(self, player: Player, former_name: str) -> None:
        """Take the name out of any text that was made from it."""

    def contents(self, club: Club) -> list[str]:
        """What deleting the club would take with it, in words: "12 matches"."""
        return []

    def deleting(self, club: Club) -> None:
        """The club is about to be deleted. Higher apps are told first."""


@cache
def roster_policies() -> tuple[RosterPolicy, ...]:
    return tuple(import_string(path)() for path in settings.ROSTER_POLICIES)
