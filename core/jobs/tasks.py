from celery import shared_task

from core.jobs import snapshots
from core.jobs.turns import Turns

SLOW_AT_ONCE = 3


@shared_task
def refresh_snapshot(snapshot_id: int) -> None:
    """A slow table is handed to another thread, so that the next task need not wait for it."""
    stale = snapshots.stale_snapshots().filter(pk=snapshot_id)
    for kind, owner in stale.values_list("kind", snapshots.owner_field()):
        if snapshots.computed_tables()[kind].slow:
            _turns.add(owner, snapshot_id)
        else:
            _refresh(snapshot_id)


def _refresh(snapshot_id: int) -> None:
    with snapshots.claim(snapshot_id) as claimed:
        if claimed:
            snapshots.refresh(snapshot_id)
    # A newer mark's task may have come and gone while the table was claimed.
    if claimed and snapshots.stale_snapshots().filter(pk=snapshot_id).exists():
        refresh_snapshot.delay(snapshot_id)


_turns = Turns(_refresh, SLOW_AT_ONCE)
