"""The thread that queues a Celery task for each stale table, so no request waits on a broker."""

import logging
import threading
import time
from dataclasses import dataclass
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import close_old_connections, connection
from django.db.models import Case, When
from django.utils.module_loading import import_string
from kombu.exceptions import ChannelError

from core.jobs.snapshots import computed_tables, something_stale, stale_snapshots
from core.jobs.tasks import refresh_snapshot
from core.precedence import hands_first

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
GIVEN_UP_AFTER_SECONDS = 6.0
# While tasks are waiting for a worker, the missing one is probably among them.
GIVEN_UP_IN_A_QUEUE_SECONDS = 120.0
# Marks made within this time of each other share one sweep.
REST_SECONDS = 0.02


@dataclass
class Wait:
    """A stale table's wait for its next version."""

    computed: int
    since: float
    queued_for: int | None = None
    queued_at: float = 0.0


class Sweep(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="kaboot-sweep", daemon=True)
        self._stopping = threading.Event()
        self._waits: dict[int, Wait] = {}
        self._jobs = [import_string(path) for path in settings.SWEEP_JOBS]
        self._jobs_due = 0.0
        # In the order that settings list them: a hall waits for standings, and not for ratings.
        places = enumerate(computed_tables())
        self._urgency = Case(*(When(kind=kind, then=place) for place, kind in places))

    @property
    def stale_count(self) -> int:
        return len(self._waits)

    def lag(self, now: float) -> float:
        """The longest that any stale table has gone without being recomputed, in seconds."""
        return max((now - wait.since for wait in self._waits.values()), default=0.0)

    def run(self) -> None:
        failing = False
        while not self._stopping.wait(SWEEP_SECONDS if failing else REST_SECONDS):
            hands_first.give_way()
            something_stale.clear()
            try:
                self.queue_stale(time.monotonic())
                self.run_jobs(time.monotonic())
            except Exception as error:
                if not failing:
                    logger.warning("Could not queue tasks, and will keep trying: %s", error)
                failing = True
            else:
                failing = False
            finally:
                close_old_connections()
            something_stale.wait(0 if failing else SWEEP_SECONDS)
        connection.close()

    def queue_stale(self, now: float) -> None:
        """Queue each stale table once for each mark, and again if its task seems lost."""
        stale = list(
            stale_snapshots().order_by(self._urgency).values_list("pk", "wanted", "computed")
        )
        waits = {pk: self._waits.get(pk) or Wait(computed, now) for pk, _, computed in stale}
        self._waits = waits
        late = any(
            wait.queued_for and now - wait.queued_at >= GIVEN_UP_AFTER_SECONDS
            for wait in waits.values()
        )
        lost = late and not tasks_waiting()
        patience = GIVEN_UP_AFTER_SECONDS if lost else GIVEN_UP_IN_A_QUEUE_SECONDS
        for pk, wanted, computed in stale:
            wait = waits[pk]
            if wait.computed != computed:
                wait.computed, wait.since = computed, now
            if wait.queued_for != wanted or now - wait.queued_at >= patience:
                refresh_snapshot.delay(pk)
                wait.queued_for, wait.queued_at = wanted, now

    def run_jobs(self, now: float) -> None:
        """Let the apps above queue whatever else has fallen due, such as calling time."""
        if now >= self._jobs_due:
            self._jobs_due = now + SWEEP_SECONDS
            for job in self._jobs:
                job()

    def stop(self) -> None:
        self._stopping.set()
        something_stale.set()


def tasks_waiting() -> int:
    with current_app.connection_for_write() as broker:
        channel: Any = broker.default_channel
        try:
            queue = channel.queue_declare(current_app.conf.task_default_queue, passive=True)
            return int(queue.message_count)
        except ChannelError:  # to Redis, an empty queue is no queue
            return 0
