from celery import shared_task

from tournaments.services import clock


@shared_task
def call_time(round_id: int) -> None:
    clock.call_time(round_id)


def queue_due() -> None:
    """For the sweep: queue a task for each clock that has run out, until one of them lands."""
    for pk in clock.rounds_out_of_time().values_list("pk", flat=True):
        call_time.delay(pk)
