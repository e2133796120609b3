"""The ratings as a computed table: what marks them stale, and how the worker catches up."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db.models import QuerySet

from clubs.models import Club
from clubs.topics import club_topic
from core.db.prepared import insert
from core.jobs.snapshots import ComputedTable
from core.live.bus import publish
from rankings.computed.entries import UNDO_DEPTH
from rankings.computed.replays import clear_retired, replay
from rankings.computed.results import read_these, unannounced
from rankings.computed.turns import Overtaken, Turn
from rankings.computed.updates import NeedsReplay, Update, plan_update
from rankings.models import Ledger, Pending
from scoring.models import Snapshot
from scoring.topics import story_topic

Scope = tuple[float | None, ...]


def note_change(
    club_id: int, game: str, *, match_id: int | None = None, replay: bool = False
) -> None:
    """Call inside the transaction that makes the change."""
    insert(Pending(club_id=club_id, game=game, match_id=match_id, replay=replay))
    RATINGS.mark_stale(club_id=club_id, subject=f"{club_id}:{game}")


def note_club_change(club_id: int, *, replay: bool = False) -> None:
    """The same for every game that the club has ratings in, or is about to."""
    tables = Snapshot.objects.filter(kind=RATINGS.kind, club=club_id).order_by("subject")
    for subject in tables.values_list("subject", flat=True):
        note_change(club_id, _game_of(subject), replay=replay)


def is_current(club_id: int, game: str) -> bool:
    return RATINGS.read(f"{club_id}:{game}").current


def _game_of(subject: str) -> str:
    return subject.partition(":")[2]


def _compute(snapshot: Snapshot) -> dict[str, Any]:
    game = _game_of(snapshot.subject)
    # Whoever overtook this worker may have begun before the latest change, so look again.
    while (turn := Turn(snapshot.club_id, game)).pending:
        with suppress(Overtaken):
            take_in(turn)
            break
    clear_retired(snapshot.club_id, game)
    return {}


def take_in(turn: Turn) -> None:
    """Bring the all-time ledger and every season's up to date, all in one commit."""
    ledgers = Ledger.objects.filter(club=turn.club_id, game=turn.game)
    live = _to_update(turn, ledgers)
    changed = read_these(turn.club_id, turn.game, turn.match_ids) if live else []

    updates: list[Update] = []
    keep: list[int] = []
    for wanted in _wanted(turn):
        ledger = live.get(_scope(wanted))
        try:
            if ledger is None:
                raise NeedsReplay
            updates.extend(filter(None, [plan_update(turn, ledger, changed)]))
        except NeedsReplay:
            replay(turn, ledger := wanted)
        keep.append(ledger.pk)

    with turn.committing():
        # First, since it also locks the ledgers against their season being deleted meanwhile.
        ledgers.update(stage=Ledger.Stage.RETIRED)
        if ledgers.filter(pk__in=keep).update(stage=Ledger.Stage.LIVE) < len(keep):
            raise Overtaken
        for update in updates:
            update.save()
        _tell_watchers(turn, updates)


def _tell_watchers(turn: Turn, updates: list[Update]) -> None:
    """A match's page shows what it did to the all-time ratings. A long import has no watchers."""
    matches = set(turn.match_ids) if len(turn.match_ids) <= UNDO_DEPTH else set()
    for update in updates:
        if update.ledger.season_id is None:
            rated_again = update.ledger.rated.filter(number__gt=update.kept)
            matches.update(rated_again.values_list("match", flat=True))
    for pk in matches:
        publish(story_topic(pk))


def _to_update(turn: Turn, ledgers: QuerySet[Ledger]) -> dict[Scope, Ledger]:
    """The live ledgers, or none if so much has changed that a replay is quicker."""
    if any(change.replay for change in turn.pending):
        return {}
    live = list(ledgers.filter(stage=Ledger.Stage.LIVE))
    if any(change.match_id is None for change in turn.pending):
        turn.match_ids.update(*map(unannounced, live))
    return {_scope(ledger): ledger for ledger in live} if len(turn.match_ids) <= UNDO_DEPTH else {}


def _wanted(turn: Turn) -> list[Ledger]:
    """An empty draft for all time, and one for each season."""
    club = Club.objects.filter(pk=turn.club_id).first()
    if club is None:
        raise Overtaken
    draft = partial(Ledger, club=club, game=turn.game, inactive_after_days=club.inactive_after_days)
    drafts = [draft()]
    for season in club.seasons.all():
        starts, ends = season.span(club.zone)
        drafts.append(draft(season=season, starts_at=starts, ends_at=ends))
    return drafts


def _scope(ledger: Ledger) -> Scope:
    span = (moment.timestamp() if moment else None for moment in (ledger.starts_at, ledger.ends_at))
    return (ledger.season_id, ledger.inactive_after_days, *span)


RATINGS = ComputedTable(
    "ratings", _compute, lambda snapshot: [club_topic(snapshot.club_id)], slow=True
)
