"""One Redis channel for all notices, and one subscription to it in each web process.

Redis keeps nothing for a subscriber that is away. So whenever a notice may have been missed, and
every few seconds while Redis is down, the hub is told to look at the database for itself.
"""

import json
import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from redis import RedisError

from core.live import bus
from core.live.relays.base import MISSED, Relay
from core.redis import connect

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
SILENT_SECONDS = 5.0
POLL_SECONDS = 2.0


class RedisRelay(Relay):
    rest_seconds = 0.02  # under load, many hands then share one message

    def __init__(self) -> None:
        super().__init__()
        self._redis = connect(patience=2)
        self._id = secrets.token_hex(8)
        # Channels, unlike keys, are shared by all of a Redis server's numbered databases.
        number = self._redis.get_connection_kwargs().get("db", 0)
        self._channel = f"{settings.REDIS_PREFIX}{number}:bus"
        self._beats: dict[str, tuple[float, int]] = {}

    def transmit(self, notices: list[bus.Notice]) -> bool:
        try:
            self._publish(notices=notices)
        except RedisError:
            return False
        return True

    def listen(self, stopping: threading.Event, viewers: Callable[[], int]) -> None:
        while not stopping.is_set():
            try:
                self._follow(stopping, viewers)
            except (RedisError, TimeoutError) as error:
                if self.connected:
                    logger.warning("Going on without Redis until it is back: %s", error)
                self.connected = False
                self._beats = {}
                bus.deliver(MISSED)
                stopping.wait(POLL_SECONDS)

    def viewers_elsewhere(self) -> list[int]:
        return [count for sender, (_at, count) in self._beats.copy().items() if sender != self._id]

    def _follow(self, stopping: threading.Event, viewers: Callable[[], int]) -> None:
        with self._redis.pubsub() as subscription:
            subscription.subscribe(self._channel)
            self._beats[self._id] = (time.monotonic(), 0)
            next_beat = 0.0
            while not stopping.is_set():
                if time.monotonic() >= next_beat:
                    self._publish(viewers=viewers())
                    self._drop_the_silent()
                    next_beat = time.monotonic() + BEAT_SECONDS
                message = subscription.get_message(timeout=BEAT_SECONDS)
                if message and message["type"] == "message":
                    self._hear(json.loads(message["data"]))
                elif message and message["type"] == "subscribe":
                    if not self.connected:
                        logger.warning("Redis is back.")
                    self.connected = True
                    bus.deliver(MISSED)

    def _hear(self, message: dict[str, Any]) -> None:
        if "viewers" in message:
            self._beats[message["from"]] = (time.monotonic(), message["viewers"])
        elif message["from"] != self._id:
            for notice in message["notices"]:
                event = notice["event"] and bus.Event(**notice["event"])
                bus.deliver(bus.Notice(notice["topic"], event, notice["close"]))

    def _drop_the_silent(self) -> None:
        for sender, (at, _count) in self._beats.copy().items():
            if time.monotonic() - at > SILENT_SECONDS:
                if sender == self._id:
                    raise TimeoutError("the subscription has gone quiet")
                del self._beats[sender]
                bus.deliver(MISSED)  # it may have died between a commit and its notice

    def _publish(self, **message: object) -> None:
        self._redis.publish(self._channel, json.dumps({"from": self._id, **message}, default=vars))
