"""What follows from a change: the tournament's status, and a draft that no longer fits."""

from typing import Any

from django.db.models import Count, Exists, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.db.prepared import Prepared
from tournaments.access import KABOOT
from tournaments.models import Deed, EntryStatus, Pairing, Round, Stage, Tournament
from tournaments.pairing import Format, is_finished, league_rounds
from tournaments.selectors.events import load_event
from tournaments.services.changes import mark_stale, record, tell_rankings
from tournaments.services.queue import call_next, queuing

_PROGRESS = ("status", "finished_at", "published_rounds", "first_open_round", "current_round")


def unsettled(tournament: Tournament | int) -> QuerySet[Pairing]:
    """The tables that the next round is waiting for."""
    waiting = Q(match__confirmed=False) | Q(match__deleted_at__isnull=False)
    return Pairing.objects.filter(waiting, round__tournament=tournament)


def take_stock(tournament: Tournament) -> bool:
    """Call after any change to the field or the results. True if a round is ready to be paired."""
    ((*stored, rounds, waiting, any_queue),) = _stock(tournament.pk)
    if any_queue:
        for round_ in tournament.rounds.filter(pk__in=queuing(tournament).values("round")):
            call_next(tournament, round_)
    status_before, ended, *_numbers = stored
    finished = bool(rounds) and not waiting and _is_over(tournament, rounds)
    status = Stage.FINISHED if finished else Stage.PLAYING if rounds else Stage.OPEN
    ended = (ended or timezone.now()) if finished else None
    progress = [status, ended, rounds, *_open_rounds(tournament, rounds)]
    for name, value in zip(_PROGRESS, progress, strict=True):
        setattr(tournament, name, value)
    if progress != stored:
        tournament.save(update_fields=_PROGRESS)
        if finished:
            tournament.rounds.update(clock_ends_at=None, clock_left=None)
    mark_stale(tournament)
    if finished or status != status_before:
        tell_rankings(tournament)
    return status == Stage.PLAYING and not waiting


@Prepared
def _stock(pk: int) -> QuerySet[Tournament, tuple[Any, ...]]:
    """Every winning hand asks."""
    published, waited_for = Count("rounds__published_at"), Exists(unsettled(pk))
    stock = Tournament.objects.filter(pk=pk)
    return stock.values_list(*_PROGRESS, published, waited_for, Exists(queuing(pk)))


def _open_rounds(tournament: Tournament, published: int) -> tuple[int, int]:
    """The first round that is open to its teams, and the current one."""
    if not tournament.has_fixtures or tournament.rounds.published().filter(in_bracket=True):
        return published, published
    when = Coalesce("starts_at", "round__starts_at").asc(nulls_last=True)
    to_play = unsettled(tournament).order_by(when, "round__number")
    return min(published, 1), to_play.values_list("round__number", flat=True).first() or published


def _is_over(tournament: Tournament, rounds: int) -> bool:
    """A Swiss can mostly be judged by counting, which spares its last table loading every round."""
    if tournament.format == Format.SWISS and not tournament.playoff:
        present = {"checked_in": True} if tournament.check_in else {}
        size = tournament.entries.filter(status=EntryStatus.ENTERED, **present).count()
        if tournament.round_count:
            return size < 2 or rounds >= tournament.round_count
        # The rounds were planned for at least those whom round 1 seated.
        seated = 2 * Pairing.objects.filter(round__tournament=tournament, round__number=1).count()
        if size > 1 and rounds < league_rounds(tournament.settings, seated):
            return False
    return is_finished(load_event(tournament))


def field_changed(tournament: Tournament) -> None:
    """Who is to be paired, or how, has changed."""
    drop_draft(tournament)
    take_stock(tournament)


def drop_draft(tournament: Tournament, *, only_bracket: bool = False) -> None:
    draft = _draft.first(tournament.pk)
    if draft and (draft.in_bracket or not only_bracket):
        draft.delete()
        record(tournament, Deed.DISCARDED, KABOOT, round=draft.number)


@Prepared
def _draft(tournament_pk: int) -> QuerySet[Round]:
    return Round.objects.drafts().filter(tournament=tournament_pk)
