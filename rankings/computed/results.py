"""The matches that count toward ratings, read in order of play."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from core.db.bulk import batches
from rankings.models import Ledger
from rankings.ratings import Result
from rankings.selectors.hand_statistics import Counts, count_hands
from rankings.selectors.seasons import matches_in
from scoring.models import SEAT_FIELDS, Hand, Match, MatchQuerySet, as_side
from scoring.rules import GAMES, HandFacts
from scoring.selectors.sheets import Sheet, facts_of

Position = tuple[datetime, int]


class Played(NamedTuple):
    """A rated match, in few enough bytes that a club's whole history fits in memory."""

    played_at: datetime
    match: int
    revision: int
    winner: str
    total_a: int
    total_b: int
    hand_count: int
    seats: tuple[int, ...]

    @property
    def position(self) -> Position:
        return (self.played_at, self.match)

    def result(self, game: str) -> Result:
        a1, b1, a2, b2 = self.seats
        totals = (self.total_a, self.total_b) if GAMES[game].totals_decide else None
        return Result((a1, a2), (b1, b2), as_side(self.winner), totals)


def rated_matches(club_id: int, game: str) -> MatchQuerySet:
    four_players = {f"{seat}__isnull": False for seat in SEAT_FIELDS}
    return Match.objects.settled().filter(club=club_id, game=game, friendly=False, **four_players)


def in_span(matches: MatchQuerySet, ledger: Ledger) -> MatchQuerySet:
    if not (ledger.starts_at and ledger.ends_at):
        return matches
    return matches_in((ledger.starts_at, ledger.ends_at), ledger.club_id, matches)


def covered(results: Sequence[Played], ledger: Ledger) -> Sequence[Played]:
    """Those of them that belong in the ledger."""
    if not (results and ledger.season_id):
        return results
    matches = Match.objects.filter(pk__in=[result.match for result in results])
    inside = set(in_span(matches, ledger).values_list("pk", flat=True))
    return [result for result in results if result.match in inside]


def unannounced(ledger: Ledger) -> set[int]:
    """The matches on which the ledger and the results differ.

    A tournament voids and deletes its matches in bulk, without saying which. Only its matches'
    revisions are compared, since starting a rematch raises any other's and changes nothing.
    """
    matches = in_span(rated_matches(ledger.club_id, ledger.game), ledger)
    same = matches.filter(Q(event="") | Q(revision=OuterRef("revision")), pk=OuterRef("match"))
    stale = ledger.rated.filter(~Exists(same))
    missing = matches.filter(~Exists(ledger.rated.filter(match=OuterRef("pk"))))
    return {*stale.values_list("match", flat=True), *missing.values_list("pk", flat=True)}


def read_played(matches: MatchQuerySet) -> list[Played]:
    facts = ("played_at", "pk", "revision", "winner", "total_a", "total_b", "hand_count")
    rows = matches.values_list(*facts, *SEAT_FIELDS)
    # Sorted here: asked for an order, SQLite walks the club's whole index to find a few ids.
    return sorted(Played._make((*row[:7], row[7:])) for row in rows.iterator())


def read_these(club_id: int, game: str, match_ids: Iterable[int]) -> list[Played]:
    return read_played(rated_matches(club_id, game).filter(pk__in=list(match_ids)))


def hand_counts(results: Sequence[Played]) -> dict[int, list[Counts]]:
    """What each seat did in the matches that have hands, by match.

    Call it after reading the results. Hands newer than a result's revision are then counted again
    when their own change is taken in, whereas older ones would stay wrong.
    """
    counts = {}
    for ids in batches([result.match for result in results if result.hand_count], 500):
        hands: dict[int, list[HandFacts]] = defaultdict(list)
        for hand in Hand.objects.filter(match__in=ids).order_by("match", "number"):
            hands[hand.match_id].append(facts_of(hand))
        for match in Match.objects.filter(pk__in=ids):
            counts[match.pk] = count_hands(Sheet.of(match, hands[match.pk]))
    return counts
