"""A table's matches, and how its series stands."""

from collections.abc import Iterable, Sequence

from django.db.models import Prefetch, prefetch_related_objects

from scoring.models import Match
from tournaments import tiebreaks as plain
from tournaments.models import Pairing, SeriesMatch
from tournaments.pairing import Series, play_series


def load_series(pairings: Iterable[Pairing]) -> None:
    """Fetch, in one query, the other matches of those tables that play more than one."""
    links = Prefetch("series", SeriesMatch.objects.select_related("match"))
    prefetch_related_objects([pairing for pairing in pairings if pairing.best_of > 1], links)


def matches_of(pairing: Pairing) -> tuple[Match, ...]:
    """In order of play. The present one is the pairing's own instance."""
    present = pairing.match
    if present is None or pairing.best_of == 1:
        return (present,) if present else ()
    links = pairing.series.all()
    return tuple(present if link.match_id == present.pk else link.match for link in links)


def series_of(pairing: Pairing, matches: Sequence[Match]) -> Series:
    return play_series(
        map(_counting_result, matches),
        pairing.best_of,
        last=pairing.last_match,
        needs_winner=bool(pairing.slot),
    )


def result_of(match: Match) -> plain.Result | None:
    if (result := match.result) is None:
        return None
    return plain.Result(result.winner, (match.total_a, match.total_b), result.walkover)


def _counting_result(match: Match) -> plain.Result | None:
    return result_of(match) if match.confirmed and not match.deleted_at else None
