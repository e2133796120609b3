from celery import shared_task

from scoring import snapshots


@shared_task
def refresh_snapshot(snapshot_id: int) -> None:
    snapshots.refresh(snapshot_id)
