"""Hands go first. Python runs one thread at a time, and a hand lets go at each statement that it
sends, so beside a busy thread it would spend most of its time waiting to get its turn back.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT_SECONDS = 0.05


class Precedence:
    def __init__(self) -> None:
        self._hands = 0
        self._moved_at = 0.0
        self._clear = threading.Event()
        self._clear.set()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """From a hand's arrival to its answer. Call on the event loop."""
        self._count(+1)
        try:
            yield
        finally:
            self._count(-1)

    def give_way(self, longest: float = LONGEST_WAIT_SECONDS) -> None:
        """Call before each piece of work that can wait. Hands stuck at a lock hold nothing up."""
        if time.monotonic() - self._moved_at < LONGEST_WAIT_SECONDS:
            self._clear.wait(longest)

    def _count(self, change: int) -> None:
        self._hands += change
        self._moved_at = time.monotonic()
        if self._hands:
            self._clear.clear()
        else:
            self._clear.set()


hands_first = Precedence()
