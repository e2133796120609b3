"""What both relays do: send from a thread of their own, so that no write waits for them."""

import atexit
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from time import sleep

from core.live.bus import EVERYTHING, Notice

MOST_WAITING = 5000
RETRY_SECONDS = 1.0
MISSED = Notice(EVERYTHING)


class Relay(ABC):
    rest_seconds = 0.0
    connected = True

    def __init__(self) -> None:
        self._waiting: deque[Notice] = deque()
        self._dropped = False
        self._wanted = threading.Event()
        self._flushing = threading.Lock()
        self._unstarted = threading.Lock()

    def send(self, notice: Notice) -> None:
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(notice)
        else:
            self._dropped = True
        self._wanted.set()
        if self._unstarted.acquire(blocking=False):
            threading.Thread(target=self._keep_sending, name="kaboot-relay", daemon=True).start()
            atexit.register(self.flush)

    def flush(self) -> bool:
        """Send what is waiting. What cannot be sent is owed as one notice that all has changed."""
        with self._flushing:
            notices = [self._waiting.popleft() for _ in range(len(self._waiting))]
            if self._dropped:
                self._dropped = False
                notices.append(MISSED)
            if notices and not self.transmit(notices):
                self._dropped = True
            return not self._dropped

    @abstractmethod
    def transmit(self, notices: list[Notice]) -> bool:
        """Whether they were sent."""

    @abstractmethod
    def listen(self, stopping: threading.Event, viewers: Callable[[], int]) -> None:
        """Deliver the other processes' notices to this one's bus, until told to stop."""

    def viewers_elsewhere(self) -> list[int]:
        """How many viewers each of the other web processes has."""
        return []

    def _keep_sending(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            while not self.flush():
                sleep(RETRY_SECONDS)
            sleep(self.rest_seconds)
