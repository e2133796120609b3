"""Celery's in-memory broker, made to wait for the next task where it would sleep and look again."""

from typing import Any

from kombu.transport import memory

WAIT_SECONDS = 1


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Kaboot has one queue, so waiting on it keeps no other waiting."""
        return self._queue_for(queue).get(timeout=WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = 0.001
