"""Where everyone finished, for titles and season tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F
from django.db.models.functions import Coalesce

from clubs.models import Club
from scoring.models import Match, Snapshot
from tournaments.computed import COLUMNS, STANDINGS, compute_standings
from tournaments.models import FIELD, Entry, SeriesMatch, Stage, Tournament


@dataclass(frozen=True, slots=True)
class Placing:
    place: int
    entry: int
    name: str
    """The team's own name; empty if it goes by its players'."""
    player_ids: tuple[int, ...]
    """Those who played at least half of its matches, whoever was in it at the end."""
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
    played = _regulars(tournaments)
    entries = {
        pk: (name, played.get(pk, tuple(filter(None, players))))
        for pk, name, *players in rows.values_list("pk", "name", "first", "second")
    }
    by_hand = set(rows.exclude(group=None).values_list("tournament", flat=True))
    finishes = []
    for tournament in tournaments:
        subject = str(tournament.pk)
        table = stored.get(subject) or compute_standings(Snapshot(subject=subject)).get("rows", ())
        named = [dict(zip(COLUMNS, row[:-1], strict=False)) for row in table]
        if tournament.pk in by_hand and not tournament.playoff:
            _number_through_divisions(named)
        placings = [
            Placing(
                row["rank"], row["entry"], *entries[row["entry"]], row.get("may_have_title", True)
            )
            for row in named
            if row["entry"] in entries and row["played"] + row["byes"]
        ]
        finishes.append(Finish(tournament, placings))
    return finishes


def _number_through_divisions(rows: Sequence[dict[str, Any]]) -> None:
    """A division's winner comes next after the last of the one above."""
    sizes = Counter(row["group"] for row in rows if row["played"] + row["byes"])
    for row in rows:
        row["rank"] += sum(size for group, size in sizes.items() if group < row["group"])


def _regulars(tournaments: Sequence[Tournament]) -> dict[int, tuple[int, ...]]:
    """For each entry that has played, those who played at least half of its matches."""
    links = SeriesMatch.objects.filter(
        pairing__round__tournament__in=tournaments, match__in=Match.objects.settled()
    )
    sides = (f"pairing__{name}" for name in ("a", "b", "a2", "b2"))
    matches: Counter[int] = Counter()
    seated: dict[int, Counter[int]] = defaultdict(Counter)
    for a, b, a2, b2, *seats in links.values_list(*sides, *(f"match__seat{n}" for n in range(4))):
        owners = a, b, a2 or a, b2 or b
        matches.update(set(owners))
        for entry, player in zip(owners, seats, strict=True):
            seated[entry][player] += 1
    return {
        entry: tuple(pk for pk, count in counts.items() if pk and 2 * count >= matches[entry])
        for entry, counts in seated.items()
    }
