from celery import shared_task

from config.storage import housekeeping


@shared_task
def clear_away() -> None:
    housekeeping.clear_abandoned_clubs()
    housekeeping.clear_expired_sessions()
