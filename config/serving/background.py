"""All that a web process runs besides its requests."""

import logging
import threading
import time

from django.conf import settings

from config.celery import start_embedded_worker
from config.tasks import clear_away
from core.jobs.sweep import Sweep
from core.live.hub import Hub
from core.live.relays import relay

logger = logging.getLogger(__name__)

FIRST_CLEARING_SECONDS = 60
CLEARING_SECONDS = 6 * 3600


class Background:
    running: "Background | None" = None

    def __init__(self) -> None:
        """Call on the event loop."""
        self.hub = Hub()
        self._sweep = Sweep()
        self._stopping = threading.Event()

    def start(self) -> None:
        if not settings.REDIS_URL:
            start_embedded_worker()
        self._sweep.start()
        threading.Thread(target=self._listen, name="kaboot-listener", daemon=True).start()
        threading.Thread(target=self._keep_house, name="kaboot-housekeeper", daemon=True).start()
        Background.running = self

    def stop(self) -> None:
        Background.running = None
        self._stopping.set()
        self._sweep.stop()
        self.hub.close()

    @property
    def lacks_a_worker(self) -> bool:
        return self._sweep.neglected(time.monotonic())

    def readings(self) -> dict[str, object]:
        elsewhere = relay().viewers_elsewhere()
        return {
            "stale_tables": self._sweep.stale_count,
            "queue_lag_seconds": round(self._sweep.lag(time.monotonic()), 1),
            "viewers": self.hub.viewer_count + sum(elsewhere),
            "processes": 1 + len(elsewhere),
        }

    def _listen(self) -> None:
        while not self._stopping.is_set():
            try:
                relay().listen(self._stopping, lambda: self.hub.viewer_count)
            except Exception:
                logger.exception("Stopped hearing the other processes, and will listen again")
                self._stopping.wait(1)

    def _keep_house(self) -> None:
        wait = FIRST_CLEARING_SECONDS
        while not self._stopping.wait(wait):
            wait = CLEARING_SECONDS
            try:
                clear_away.delay()
            except Exception as error:
                logger.warning("Could not queue the clearing away, so it will wait: %s", error)
