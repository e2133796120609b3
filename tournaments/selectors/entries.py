"""Who is in a tournament."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, F, QuerySet

from clubs.models import Player, name_mask, partnership
from scoring.models import Action
from tournaments.models import FIELD, Bye, Deed, Entry, EntryStatus, Pairing, Tournament
from tournaments.tiebreaks import ByeKind

_ORDER = (F("seed").asc(nulls_last=True), "pk")


@dataclass(frozen=True, slots=True)
class Listed:
    """An entry as one reader may see it. It carries no key."""

    id: int
    name: str
    players: tuple[str, ...]
    player_ids: tuple[int, ...]
    seed: int | None
    status: str
    checked_in: bool
    fixed_table: int | None
    called_at: datetime | None

    @property
    def withdrawn(self) -> bool:
        return self.status == EntryStatus.WITHDRAWN

    @property
    def has_own_name(self) -> bool:
        return self.name != partnership(list(self.players))


Entries = dict[int, Listed]


def listed_entries(
    tournament: Tournament, *, insider: bool, only: Collection[int] | None = None
) -> Entries:
    """The field, by id, in order of seed."""
    rows = tournament.entries.filter(status__in=FIELD).order_by(*_ORDER)
    if only is not None:
        rows = rows.filter(pk__in=only)
    people = ("first", "first__name", "first__hidden", "second", "second__name", "second__hidden")
    plain = ("seed", "status", "checked_in", "fixed_table", "called_at")
    listed, mask = {}, None
    anyone_hidden = Exists(Player.objects.filter(club=tournament.club_id, hidden=True))
    for pk, name, hides, *rest in rows.values_list("pk", "name", anyone_hidden, *people, *plain):
        players = [player for player in (rest[:3], rest[3:6]) if player[0]]
        names = [Player(pk=i).alias if hid and not insider else own for i, own, hid in players]
        ids = tuple(player[0] for player in players)
        if name and hides and not insider:
            mask = name_mask(tournament.club_id, hidden=True) if mask is None else mask
            name = mask.team_name(name, ids)
        listed[pk] = Listed(pk, name or partnership(names), tuple(names), ids, *rest[6:])
    return listed


def entries_of(tournament: Tournament) -> QuerySet[Entry]:
    """The field by seed, then the rest in order of coming, with players, skips and penalties."""
    entries = tournament.entries.select_related("first", "second").order_by(*_ORDER)
    return entries.prefetch_related("skips", "stand_ins__player", "penalties")


def places_left(tournament: Tournament) -> int | None:
    """None where there is no cap. One awaiting approval holds a place, and so do two singles."""
    if tournament.capacity is None:
        return None
    count: dict[str, int] = dict(tournament.entries.values_list("status").annotate(Count("pk")))
    taken = count.get(EntryStatus.ENTERED, 0) + count.get(EntryStatus.PENDING, 0)
    return max(0, tournament.capacity - taken - count.get(EntryStatus.SINGLE, 0) // 2)


def has_taken_part(entry: Entry) -> bool:
    """Whether a published round has seated it, rested it, or drawn it into a group or bracket."""
    rounds = entry.tournament.rounds.published()
    byes = Bye.objects.filter(entry=entry, round__in=rounds).exclude(kind=ByeKind.ABSENT)
    line_ups = rounds.values_list("line_up", flat=True)
    return (
        Pairing.objects.filter(Pairing.seating(entry.pk), round__in=rounds).exists()
        or byes.exists()
        or any(entry.pk in group for line_up in line_ups for group in line_up)
    )


def walkovers_for_leaving(entry: Entry) -> list[Pairing]:
    """The matches that have gone against it unplayed since it last withdrew."""
    lines = entry.tournament.history.filter(deed=Deed.WITHDRAWN).order_by("-pk")
    left_at = next((line.at for line in lines if entry.pk in line.facts["entries"]), None)
    if left_at is None:
        return []
    since = Pairing.objects.filter(
        Pairing.seating(entry.pk),
        match__deleted_at=None,
        match__changes__action__in=[Action.CREATED, Action.RESULT],
        match__changes__at__gte=left_at,
    )
    return [
        pairing
        for pairing in since.select_related("round", "match").distinct().order_by("pk")
        if pairing.match and pairing.match.walkover
        if pairing.match.winner != ("a" if entry.pk in pairing.side_a else "b")
    ]
