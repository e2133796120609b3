"""The thread that talks to the broker, so that no request waits on it.

It queues an urgent table's task as its mark is committed, and the others' a moment later. Once a
second it also sweeps for stale tables whose tasks were lost, or were marked by another process.
"""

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

from core.jobs.precedence import hands_first
from core.jobs.snapshots import (
    claim,
    computed_tables,
    just_marked,
    something_stale,
    stale_snapshots,
)
from core.jobs.tasks import refresh_snapshot

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
GIVEN_UP_AFTER_SECONDS = 6.0
# While tasks are waiting for a worker, the missing one is probably among them.
GIVEN_UP_IN_A_QUEUE_SECONDS = 120.0
# Marks made within this time of each other share one task. The first of them does not wait.
REST_SECONDS = 0.02
# So do those made while hands keep coming, for up to this long.
BURST_SECONDS = 0.25
# Other tables let the urgent ones of the same commit go first, and take in a burst at once.
DELAY_SECONDS = 0.25
NEGLECTED_AFTER_SECONDS = 30.0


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
        self._jobs_due = self._sweep_due = 0.0
        # In the order that settings list them: the most urgent first.
        places = enumerate(computed_tables())
        self._urgency = Case(*(When(kind=kind, then=place) for place, kind in places))

    @property
    def stale_count(self) -> int:
        return len(self._waits)

    def lag(self, now: float) -> float:
        """The longest that any stale table has gone without being recomputed, in seconds."""
        return max((now - wait.since for wait in self._waits.values()), default=0.0)

    def neglected(self, now: float) -> bool:
        """Whether stale tables have waited long, and no worker is at work on any of them."""
        if self.lag(now) < NEGLECTED_AFTER_SECONDS:
            return False
        for pk, wait in self._waits.items():
            if now - wait.since >= GIVEN_UP_AFTER_SECONDS:
                with claim(pk) as free:
                    if not free:
                        return False
        return True

    def run(self) -> None:
        failing = False
        while not self._stopping.wait(SWEEP_SECONDS if failing else REST_SECONDS):
            something_stale.wait(self._sweep_due - time.monotonic())
            hands_first.give_way(BURST_SECONDS)
            something_stale.clear()
            try:
                if not failing:
                    self.queue_marked(time.monotonic())
                if (now := time.monotonic()) >= self._sweep_due:
                    self._sweep_due = now + SWEEP_SECONDS
                    self.queue_stale(now)
                    self.run_jobs(now)
            except Exception as error:
                if not failing:
                    logger.warning("Could not queue tasks, and will keep trying: %s", error)
                failing = True
            else:
                failing = False
            finally:
                close_old_connections()
        connection.close()

    def queue_marked(self, now: float) -> None:
        marked = dict(just_marked.popleft() for _ in range(len(just_marked)))
        for pk, urgent in marked.items():
            if urgent:
                refresh_snapshot.delay(pk)
            else:
                self._sweep_due = min(self._sweep_due, now + DELAY_SECONDS)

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
