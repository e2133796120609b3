"""Keeping matches and their history in step with changes to who plays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor
from clubs.models import Club, Player, Role, Team
from clubs.protocols import RosterPolicy, Text, texts_in
from core.errors import Conflict
from scoring.models import LONGEST_BREAK, SEAT_FIELDS, Action, Change, Hand, Match
from scoring.rules import SIDES, side_of


class MatchRoster(RosterPolicy):
    def merge(self, *, keep: Player, drop: Player, teams: Mapping[Team, Team], by: Actor) -> None:
        shared = _matches_of(keep) & _matches_of(drop)
        if match := shared.filter(deleted_at=None).order_by("played_at").first():
            raise Conflict(
                _(
                    "%(one)s and %(another)s both sat in a match on %(date)s, so they are two "
                    "people. If that was a slip, correct the match first."
                ),
                one=keep.name,
                another=drop.name,
                date=formats.date_format(match.played_at.astimezone(keep.club.zone), "j M Y"),
            )
        changes = list(_lineup_history(drop))
        for change in changes:
            for state in _states(change, "players"):
                state["players"] = [keep.pk if pk == drop.pk else pk for pk in state["players"]]
        Change.objects.bulk_update(changes, ["before", "after"], batch_size=200)

        matches = Match.objects.filter(club=keep.club_id)
        for seat, field in enumerate(SEAT_FIELDS):
            # All that they still share is deleted matches, which must not stand in the way.
            shared.filter(**{field: drop}).update(**{field: None, f"team_{side_of(seat)}": None})
            matches.filter(**{field: drop}).update(**{field: keep})
        for old, new in teams.items():
            for side in SIDES:
                matches.filter(**{f"team_{side}": old}).update(**{f"team_{side}": new})
            _follow_name(new, old.name, new.name)

    def team_renamed(self, team: Team, former_name: str) -> None:
        _follow_name(team, former_name, team.name)

    def texts(self, club: Club) -> Iterator[Text]:
        for side, seats in zip(SIDES, (SEAT_FIELDS[0::2], SEAT_FIELDS[1::2]), strict=True):
            yield from texts_in(club.matches.all(), f"name_{side}", _("Team name"), players=seats)
        yield from _sides_in_history(club)
        yield from texts_in(Hand.objects.filter(match__club=club), "note", _("Adjustment"))
        yield from _notes_in_history(club)

    def keys_shown(self, club: Club, role: Role, among: Sequence[str]) -> Iterable[str]:
        return club.matches.filter(key__in=among).values_list("key", flat=True)

    def claimed(self, club: Club, host_key: str) -> None:
        """A table between two matches is still playing."""
        lately = Change.objects.filter(club=club, at__gte=timezone.now() - LONGEST_BREAK)
        tables = club.matches.kept().filter(event="", pk__in=lately.values("match"))
        tables.filter(Q(rematch=None) | Q(rematch__deleted_at__isnull=False)).update(
            former_host_key=host_key
        )

    def contents(self, club: Club) -> list[str]:
        count = club.matches.kept().count()
        words = ngettext(
            "%(count)s match, with its hands and history",
            "%(count)s matches, with their hands and history",
            count,
        )
        return [words % {"count": count}] if count else []


def _matches_of(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(Q(*((field, player) for field in SEAT_FIELDS), _connector=Q.OR))


def _lineup_history(player: Player) -> QuerySet[Change]:
    """The rows that may name the player: of their matches, and of any whose seats were changed."""
    rows = Change.objects.filter(club=player.club_id, action__in=[Action.CREATED, Action.EDITED])
    reseated = rows.filter(action=Action.EDITED, after__has_key="players").values("match")
    return rows.filter(Q(match__in=_matches_of(player)) | Q(match__in=reseated))


def _states(change: Change, detail: str) -> Iterator[dict[str, Any]]:
    return (state for state in (change.before, change.after) if detail in state)


def _sides_in_history(club: Club) -> Iterator[Text]:
    def save(pk: int, column: str, side: str, name: str) -> None:
        change = Change.objects.get(pk=pk)
        getattr(change, column)["sides"][side] = name
        change.save(update_fields=[column])

    kind, seats = _("Team name"), [f"match__{field}" for field in SEAT_FIELDS]
    rows = Change.objects.filter(club=club, after__has_key="sides")
    for pk, before, after, *seated in rows.values_list("pk", "before", "after", *seats).iterator():
        for column, state in (("before", before), ("after", after)):
            for side, name in state.get("sides", {}).items():
                if name:
                    players = tuple(state.get("players", seated)[SIDES.index(side) :: 2])
                    yield Text(kind, name, partial(save, pk, column, side), players)


def _notes_in_history(club: Club) -> Iterator[Text]:
    def save(change: Change, column: str, note: str) -> None:
        getattr(change, column)["note"] = note
        change.save(update_fields=[column])

    noted = Q(before__has_key="note") | Q(after__has_key="note")
    for change in Change.objects.filter(noted, club=club):
        for column in ("before", "after"):
            if note := getattr(change, column).get("note"):
                yield Text(_("Adjustment"), note, partial(save, change, column))


def _follow_name(team: Team, former_name: str, name: str) -> None:
    """A side goes by its team's name, unless it has its own or a tournament entry's."""
    for side in SIDES:
        following = {f"team_{side}": team, f"name_{side}__in": ["", former_name]}
        Match.objects.filter(event="", **following).update(**{f"name_{side}": name})
