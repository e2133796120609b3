"""A league's fixtures in the order of their dates."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from clubs.models import Club
from scoring.models import Status
from tournaments.models import Pairing, Schedule, Stance, Tournament
from tournaments.selectors.rounds import Table, TableState

_UNDATED = datetime.max.replace(tzinfo=UTC)
_ONE_NIGHT = timedelta(hours=12)


def unplayed_fixtures(club: Club) -> Q:
    """Matches whose date says only when their league was published."""
    leagues = club.tournaments.filter(schedule=Schedule.FIXTURES).values("public_id")
    return Q(event__in=leagues, hand_count=0, reported_a=None)


def round_to_show(league: Tournament) -> int:
    """That of the next fixture. One that is overdue is passed over, unless it is being played."""
    tonight = timezone.now() - _ONE_NIGHT
    tables = Pairing.objects.filter(round__tournament=league, match__status=Status.PLAYING)
    dated = tables.alias(at=Coalesce("starts_at", "round__starts_at"))
    begun = Q(match__hand_count__gt=0, match__played_at__gte=tonight)
    coming = dated.filter(Q(at__gte=tonight) | Q(at=None) | begun)
    in_order = coming.order_by(F("at").asc(nulls_last=True), "round__number")
    return in_order.values_list("round__number", flat=True).first() or league.current_round


def by_date(tables: Iterable[Table]) -> list[Table]:
    """Those that have no date come last, round by round."""
    return sorted(tables, key=lambda t: (t.pairing.when or _UNDATED, t.pairing.round.number))


def next_first(tables: Iterable[Table], entry_id: int) -> tuple[Table, ...]:
    """A team's fixtures: what needs it now, what is to come, what is overdue, what is played."""

    def turn(table: Table) -> tuple[bool, ...]:
        pressing = table.state == TableState.PLAYING or awaits(table, entry_id)
        return table.settled, not pressing, has_result(table), is_overdue(table)

    return tuple(sorted(by_date(tables), key=turn))


def awaits(table: Table, entry_id: int) -> bool:
    """Whether its result is waiting for this entry to confirm it."""
    if table.match is None or table.settled or not has_result(table):
        return False
    return table.match.in_series.stance_of(table.side_of(entry_id)) != Stance.AGREED


def has_result(table: Table) -> bool:
    """Whether its match is over, even if that is not yet confirmed."""
    return table.state in (TableState.CONFIRMED, TableState.UNCONFIRMED, TableState.DISPUTED)


def is_overdue(table: Table) -> bool:
    when = table.pairing.when
    return not has_result(table) and when is not None and when < timezone.now() - _ONE_NIGHT
