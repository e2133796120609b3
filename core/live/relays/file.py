"""With no Redis, a process says only that it has changed something, by adding a byte to a file.

That is enough for the rare second process on a laptop, such as `kaboot demo` while serving.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from core.live import bus
from core.live.relays.base import MISSED, Relay

POLL_SECONDS = 0.5
LARGEST_FILE = 4096


class FileRelay(Relay):
    rest_seconds = POLL_SECONDS

    def __init__(self, file: Path) -> None:
        super().__init__()
        self._file = file
        self._counting = threading.Lock()
        self._expected = self._size()

    def transmit(self, notices: list[bus.Notice]) -> bool:
        with self._counting, suppress(OSError):
            full = self._size() >= LARGEST_FILE
            with self._file.open("wb" if full else "ab") as file:
                file.write(b".")
            if not full:
                self._expected += 1
            return True
        return False

    def listen(self, stopping: threading.Event, viewers: Callable[[], int]) -> None:
        while not stopping.wait(POLL_SECONDS):
            with self._counting:
                expected, self._expected = self._expected, self._size()
                changed = expected != self._expected
            if changed:
                bus.deliver(MISSED)

    def _size(self) -> int:
        with suppress(OSError):
            return self._file.stat().st_size
        return 0
