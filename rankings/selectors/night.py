"""The night's table: who has won most since the group sat down."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from clubs.models import Club, Player
from clubs.topics import club_topic
from core.jobs.snapshots import ComputedTable
from scoring.models import SEAT_FIELDS, Match, MatchQuerySet, Snapshot
from scoring.rules import other, side_of

LONGEST_BREAK = timedelta(hours=6)


@dataclass
class Tally:
    player: int
    played: int = 0
    won: int = 0
    difference: int = 0


def night_began(times_newest_first: "QuerySet[Any, datetime]") -> datetime | None:
    """When the latest run of matches under six hours apart began."""
    began = None
    for time in _in_batches(times_newest_first):
        if began and began - time >= LONGEST_BREAK:
            break
        began = time
    return began


def tonights_matches(club_id: int) -> MatchQuerySet:
    matches = Match.objects.kept().filter(club=club_id)
    times = matches.order_by("-played_at").values_list("played_at", flat=True)
    began = night_began(times)
    return matches.filter(played_at__gte=began) if began else matches.none()


def _in_batches(times: "QuerySet[Any, datetime]") -> Iterable[datetime]:
    """A night is a few matches at the end of what may be years, so do not fetch them all."""
    start, size = 0, 50
    while batch := list(times[start : start + size]):
        yield from batch
        if len(batch) < size:
            return
        start, size = start + size, size * 4


def tally(matches: Iterable[Match]) -> list[Tally]:
    tallies: dict[int, Tally] = {}
    for match in matches:
        for seat, player in enumerate(match.player_ids):
            if player:
                side, row = side_of(seat), tallies.setdefault(player, Tally(player))
                row.played += 1
                row.won += match.winner == side
                row.difference += match.totals.of(side) - match.totals.of(other(side))
    return sorted(tallies.values(), key=lambda row: (-row.won, -row.difference, row.player))


def _compute(snapshot: Snapshot) -> dict[str, Any]:
    rows: list[dict[str, int]] = []
    matches = tonights_matches(snapshot.club_id).settled()
    facts = matches.only(*SEAT_FIELDS, "winner", "total_a", "total_b")
    for place, row in enumerate(tally(facts.iterator()), start=1):
        level = rows and (rows[-1]["won"], rows[-1]["difference"]) == (row.won, row.difference)
        rows.append({"rank": rows[-1]["rank"] if level else place, **asdict(row)})
    return {"rows": rows}


NIGHT = ComputedTable("night", _compute, lambda snapshot: [club_topic(snapshot.club_id)])


def night_table(club: Club, *, insider: bool = False) -> dict[str, Any]:
    """The stored table, with names as they are now."""
    snapshot = NIGHT.read(club.pk)
    stored = snapshot.data.get("rows", [])
    players = Player.objects.in_bulk([row["player"] for row in stored])
    rows = [
        {**row, "name": players[row["player"]].name_for(insider=insider)}
        for row in stored
        if row["player"] in players
    ]
    return {"current": snapshot.current, "rows": rows}
