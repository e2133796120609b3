"""Where everyone finished, for titles and season tables."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F
from django.db.models.functions import Coalesce

from clubs.models import Club
from scoring.models import Snapshot
from tournaments.computed import COLUMNS, STANDINGS, compute_standings
from tournaments.models import FIELD, Entry, Stage, Tournament


@dataclass(frozen=True, slots=True)
class Placing:
    place: int
    entry: int
    name: str
    """The team's own name; empty if it goes by its players'."""
    player_ids: tuple[int, ...]
    may_have_title: bool = True


@dataclass(frozen=True, slots=True)
class Finish:
    tournament: Tournament
    placings: list[Placing]


def final_places(club: Club, *, game: str | None = None) -> list[Finish]:
    """The finished tournaments, oldest first, each with those who played in it, best first.

    Never stale: standings that are still catching up are worked out here.
    """
    finished = club.tournaments.filter(status=Stage.FINISHED)
    if game:
        finished = finished.filter(game=game)
    tournaments = list(finished.order_by(Coalesce("starts_at", "created_at"), "pk"))
    current = Snapshot.objects.filter(club=club, kind=STANDINGS.kind, computed__gte=F("wanted"))
    stored: dict[str, Any] = dict(current.values_list("subject", "data__rows"))
    rows = Entry.objects.filter(tournament__in=tournaments, status__in=FIELD)
    entries = {
        pk: (name, tuple(filter(None, players)))
        for pk, name, *players in rows.values_list("pk", "name", "first", "second")
    }
    finishes = []
    for tournament in tournaments:
        subject = str(tournament.pk)
        table = stored.get(subject) or compute_standings(Snapshot(subject=subject)).get("rows", ())
        named = [dict(zip(COLUMNS, row[:-1], strict=False)) for row in table]
        placings = [
            Placing(
                row["rank"], row["entry"], *entries[row["entry"]], row.get("may_have_title", True)
            )
            for row in named
            if row["entry"] in entries and row["played"] + row["byes"]
        ]
        finishes.append(Finish(tournament, placings))
    return finishes
