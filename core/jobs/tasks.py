from celery import shared_task

from core.jobs import snapshots


@shared_task
def refresh_snapshot(snapshot_id: int) -> None:
    with snapshots.claim(snapshot_id) as claimed:
        if claimed:
            snapshots.refresh(snapshot_id)
    # A newer mark's task may have come and gone while the table was claimed.
    if claimed and snapshots.stale_snapshots().filter(pk=snapshot_id).exists():
        refresh_snapshot.delay(snapshot_id)
