"""Where a player is to play now, in the club's tournaments and outside them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs.models import Player, partnership
from scoring.models import SEAT_FIELDS, Match, Status
from scoring.rules import other, side_of
from tournaments.models import Entry, EntryStatus, Stage, Tournament
from tournaments.selectors import Table, TableState, card_of, listed_entries

_STILL_PLAYING = timedelta(hours=6)
"""A match that began longer ago, outside a tournament, was most likely abandoned."""
_TO_PLAY = (TableState.QUEUED, TableState.READY, TableState.PLAYING)


@dataclass(frozen=True)
class NextTable:
    match: Match
    opponents: str
    tournament: Tournament | None = None
    round: int | None = None
    table: int | None = None
    queued: bool = False
    """It waits for its `table`, or without one for the first that is free."""
    starts_at: datetime | None = None
    venue: str = ""


def live_entries(player: Player) -> QuerySet[Entry]:
    """The player's entries in tournaments that have not finished, and any they stand in for."""
    own = Q(first=player) | Q(second=player) | Q(stand_ins__player=player)
    entries = Entry.objects.filter(own, status=EntryStatus.ENTERED).distinct()
    return entries.exclude(tournament__status=Stage.FINISHED).select_related("tournament")


def next_tables(player: Player, *, insider: bool) -> list[NextTable]:
    entries = live_entries(player).order_by("-pk")
    tables = [_in_tournament(entry, player, insider) for entry in entries]
    found = filter(None, [*tables, _outside(player, insider)])
    now = timezone.now()
    return sorted(found, key=lambda table: table.starts_at or now)


def _in_tournament(entry: Entry, player: Player, insider: bool) -> NextTable | None:
    card = card_of(entry)
    for table in filter(None, card.fixtures or [card.table]):
        if table.match and table.state in _TO_PLAY and player.pk in table.match.player_ids:
            return _next_table(entry, table, table.match, insider)
    return None


def _next_table(entry: Entry, table: Table, match: Match, insider: bool) -> NextTable:
    # A card names hidden players to their opponents, but this reader holds no card.
    ids = table.pairing.side_b if entry.pk in table.pairing.side_a else table.pairing.side_a
    opponents = listed_entries(entry.tournament, insider=insider, only=ids).values()
    return NextTable(
        match,
        partnership([each.name for each in opponents]),
        entry.tournament,
        table.pairing.round.number,
        table.pairing.table_given,
        queued=table.state == TableState.QUEUED,
        starts_at=table.pairing.when,
        venue=table.pairing.where if table.pairing.when else "",
    )


def _outside(player: Player, insider: bool) -> NextTable | None:
    seated = Q(*((field, player) for field in SEAT_FIELDS), _connector=Q.OR)
    recent = Q(club=player.club_id, played_at__gte=timezone.now() - _STILL_PLAYING, event="")
    matches = Match.objects.kept().with_players().filter(recent, seated, status=Status.PLAYING)
    match = matches.order_by("-played_at").first()
    if match is None:
        return None
    side = side_of(match.player_ids.index(player.pk))
    return NextTable(match, match.side_name(other(side), insider=insider))
