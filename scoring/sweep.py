"""The thread that queues a Celery task for each stale table, so no request waits on a broker."""

import logging
import threading
import time

from django.db import close_old_connections, connection

from scoring.snapshots import something_stale, stale_snapshots
from scoring.tasks import refresh_snapshot

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2.0
GIVEN_UP_AFTER_SECONDS = 6.0
# Marks made within this time of each other share one sweep.
REST_SECONDS = 0.02


class Sweep(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="kaboot-sweep", daemon=True)
        self._stopping = threading.Event()
        self._queued: dict[int, tuple[int, float]] = {}

    def run(self) -> None:
        while not self._stopping.wait(REST_SECONDS):
            something_stale.clear()
            try:
                self.queue_stale(time.monotonic())
            except Exception as error:
                logger.warning("Could not queue stale tables, and will try again: %s", error)
            finally:
                close_old_connections()
            something_stale.wait(SWEEP_SECONDS)
        connection.close()

    def queue_stale(self, now: float) -> None:
        """Queue each stale table once for each mark, and again if its task seems lost."""
        stale = dict(stale_snapshots().values_list("pk", "wanted"))
        self._queued = {
            pk: (wanted, at)
            for pk, (wanted, at) in self._queued.items()
            if stale.get(pk) == wanted and now - at < GIVEN_UP_AFTER_SECONDS
        }
        for pk in stale.keys() - self._queued.keys():
            refresh_snapshot.delay(pk)
            self._queued[pk] = (stale[pk], now)

    def stop(self) -> None:
        self._stopping.set()
        something_stale.set()
