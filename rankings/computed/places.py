"""Where each player finished in each tournament, as a computed table."""

from typing import Any

from clubs.models import Club
from clubs.topics import club_topic
from core.db.transactions import writing
from core.jobs.snapshots import ComputedTable
from rankings.models import Place
from scoring.models import Snapshot
from tournaments.selectors import final_places

_COLUMNS = ("tournament_id", "player_id", "place", "of", "may_have_title")


def _compute(snapshot: Snapshot) -> dict[str, Any]:
    # Someone who changed teams keeps only the better of the two places, which is the later here.
    best = {
        (finish.tournament.pk, player): (
            placing.place,
            len(finish.placings),
            placing.may_have_title,
        )
        for club in Club.objects.filter(pk=snapshot.club_id)
        for finish in final_places(club)
        for placing in sorted(finish.placings, key=lambda placing: -placing.place)
        for player in placing.player_ids
    }
    places = {(*whose, *place) for whose, place in best.items()}
    with writing():
        # If anything has changed meanwhile, the task that it queued stores the places instead.
        unchanged = Snapshot.objects.select_for_update().filter(wanted=snapshot.wanted)
        if unchanged.filter(pk=snapshot.pk).first():
            _store(snapshot.club_id, places)
    return {}


def _store(club_id: int, places: set[tuple[Any, ...]]) -> None:
    rows = Place.objects.filter(club=club_id)
    stored = {row[1:]: row[0] for row in rows.values_list("pk", *_COLUMNS)}
    rows.filter(pk__in=[pk for place, pk in stored.items() if place not in places]).delete()
    Place.objects.bulk_create(
        Place(club_id=club_id, **dict(zip(_COLUMNS, place, strict=True)))
        for place in places - stored.keys()
    )


PLACES = ComputedTable(
    "places", _compute, lambda snapshot: [club_topic(snapshot.club_id)], slow=True
)
