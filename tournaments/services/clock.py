"""The round clock. It is a time in the database, so every screen agrees and a restart is safe."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor
from core.errors import Conflict, Invalid
from scoring.models import Action, Hand, Match, Status
from scoring.services.batches import lock_matches, revise_matches
from tournaments.access import KABOOT
from tournaments.models import Deed, Round, Stage, Tournament
from tournaments.services.changes import record, running
from tournaments.services.settings import MOST_MINUTES, check_number


def start_clock(
    *, tournament: Tournament, by: Actor, minutes: int | None = None, seconds: int = 0
) -> Round:
    """Set it to the time given; without one, resume it, or give it the usual length."""
    with _clock(tournament, by) as (tournament, round_):
        if minutes is not None or seconds:
            left = _length(minutes or 0, seconds)
        elif round_.time_left:
            left = round_.time_left
        elif tournament.round_minutes:
            left = timedelta(minutes=tournament.round_minutes)
        else:
            raise Invalid(_("Say how many minutes the round has."))
        _set(tournament, round_, left, by, paused=False)
        record(tournament, Deed.CLOCK_STARTED, by, round=round_.number)
        return round_


def pause_clock(*, tournament: Tournament, by: Actor) -> Round:
    with _clock(tournament, by) as (tournament, round_):
        if not (left := round_.time_left):
            raise Conflict(_("The clock is not running."))
        if round_.clock_ends_at:
            _set(tournament, round_, left, by, paused=True)
            record(tournament, Deed.CLOCK_PAUSED, by, round=round_.number)
        return round_


def add_time(*, tournament: Tournament, minutes: int, by: Actor, seconds: int = 0) -> Round:
    """After zero, the tables that have not finished play on."""
    with _clock(tournament, by) as (tournament, round_):
        if (left := round_.time_left) is None:
            raise Conflict(_("This round has no clock yet. Start it first."))
        left += _length(minutes, seconds)
        _set(tournament, round_, left, by, paused=round_.clock_ends_at is None)
        record(tournament, Deed.TIME_ADDED, by, round=round_.number, minutes=minutes)
        return round_


def stop_clock(*, tournament: Tournament, by: Actor) -> Round:
    """Play this round out with no limit."""
    with _clock(tournament, by) as (tournament, round_):
        _set(tournament, round_, None, by, paused=True)
        record(tournament, Deed.CLOCK_STOPPED, by, round=round_.number)
        return round_


def rounds_out_of_time() -> QuerySet[Round]:
    return Round.objects.filter(clock_ends_at__lte=timezone.now(), time_called=False)


def call_time(round_id: int) -> None:
    """Make the hand in play the last at each table. A match still waiting for a table is spared."""
    due = rounds_out_of_time().filter(pk=round_id)
    found = due.select_related("tournament__club").first()
    if found is None:
        return
    with running(found.tournament, KABOOT) as tournament:
        if not due.update(time_called=True):
            return
        unlimited = lock_matches(_in_play(found).filter(hand_limit=None))
        first_matches = found.pairings.filter(match__in_series__number=1)
        queued = set(first_matches.filter(ahead__gt=0).values_list("match", flat=True))
        matches = [match for match in unlimited if match.hand_count or match.pk not in queued]
        hands = Hand.objects.filter(match__in=matches, redeal=False, thrown_in=False, adjust0=None)
        played = dict(hands.values_list("match").annotate(count=Count("pk")))
        for match in matches:
            match.hand_limit = played.get(match.pk, 0) + 1
            match.time_up_at = found.clock_ends_at
        _save_limits(tournament, matches, KABOOT)
        record(tournament, Deed.TIME_CALLED, KABOOT, round=found.number)


@contextmanager
def _clock(tournament: Tournament, by: Actor) -> Iterator[tuple[Tournament, Round]]:
    with running(tournament, by) as tournament:
        if tournament.status != Stage.PLAYING:
            raise Conflict(_("The clock runs during a round. Publish one first."))
        round_ = tournament.rounds.get(number=tournament.current_round)
        if round_.is_fixtures:
            raise Conflict(_("Fixtures are played at different times, so they have no clock."))
        yield tournament, round_


def _length(minutes: int, seconds: int) -> timedelta:
    check_number(_("Seconds"), seconds, 0, MOST_MINUTES * 60)
    check_number(_("Minutes"), minutes, 0 if seconds else 1, MOST_MINUTES)
    return timedelta(minutes=minutes, seconds=seconds)


def _set(
    tournament: Tournament, round_: Round, left: timedelta | None, by: Actor, *, paused: bool
) -> None:
    if round_.clock_state == "over":
        limited = [match for match in lock_matches(_in_play(round_)) if match.hand_limit]
        for match in limited:
            match.hand_limit = match.time_up_at = None
        _save_limits(tournament, limited, by)
        round_.pairings.filter(match__confirmed=False).update(last_match=None)
    round_.clock_left = left if paused else None
    round_.clock_ends_at = None if paused or left is None else timezone.now() + left
    round_.time_called = False
    round_.save(update_fields=["clock_left", "clock_ends_at", "time_called"])


def _in_play(round_: Round) -> QuerySet[Match]:
    return Match.objects.kept().filter(pairing__round=round_, status=Status.PLAYING)


def _save_limits(tournament: Tournament, matches: list[Match], by: Actor) -> None:
    revise_matches(
        club=tournament.club,
        matches=matches,
        fields=["hand_limit", "time_up_at"],
        action=Action.TIME_CALLED,
        by=by,
    )
