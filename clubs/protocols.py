"""How the apps above `clubs` follow changes to who plays. `config` plugs their policies in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from clubs.access import Actor
from clubs.models import Club, Player, Role, Team


@dataclass(frozen=True)
class Text:
    """Something that a person typed, which may hold a player's name."""

    kind: str
    """What it is, in the reader's language: "Announcement"."""
    value: str
    save: Callable[[str], object]
    players: tuple[int | None, ...] | None = None
    """If it is the name of a team, the team's players."""
    longest: int | None = None
    shown_as_typed: bool = False
    """True of a title, in which the public sees even a hidden player's name."""


def texts_in(
    rows: QuerySet[Any],
    field: str,
    kind: str,
    *,
    players: Sequence[str] = (),
    shown_as_typed: bool = False,
) -> Iterator[Text]:
    """Each different text in a column. For names of teams, give the columns of their players."""
    longest = rows.model._meta.get_field(field).max_length

    def save(alike: dict[str, Any], text: str) -> None:
        rows.filter(**alike).update(**{field: text})

    for row in rows.exclude(**{field: ""}).order_by().values(field, *players).distinct():
        ids = tuple(row[column] for column in players) or None
        yield Text(kind, row[field], partial(save, row), ids, longest, shown_as_typed)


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
        """The name has been taken out of every one of `texts`."""

    def texts(self, club: Club) -> Iterable[Text]:
        """All the free text that this app keeps for the club."""
        return ()

    def keys_shown(self, club: Club, role: Role, among: Sequence[str]) -> Iterable[str]:
        """Those of these keys that someone with the role can read from the club's pages."""
        return ()

    def claimed(self, club: Club, host_key: str) -> None:
        """The group now belongs to an account, and this key no longer runs it."""

    def contents(self, club: Club) -> list[str]:
        """What deleting the club would take with it, in words: "12 matches"."""
        return []


@cache
def roster_policies() -> tuple[RosterPolicy, ...]:
    return tuple(import_string(path)() for path in settings.ROSTER_POLICIES)
