"""Slow work on a few threads beside the worker's own, with each owner taking its turn."""

import logging
import threading
from collections.abc import Callable

from django.db import connection

logger = logging.getLogger(__name__)


class Turns:
    """An owner has one piece of work running at most, and then goes to the back of the line."""

    def __init__(self, work: Callable[[int], None], threads: int) -> None:
        self._work, self._threads = work, threads
        self._lock = threading.Lock()
        self._waiting: dict[int, list[int]] = {}
        self._running: set[int] = set()

    def add(self, owner: int, item: int) -> None:
        with self._lock:
            if item not in (items := self._waiting.setdefault(owner, [])):
                items.append(item)
            self._start_next()

    def _start_next(self) -> None:
        owner = next((each for each in self._waiting if each not in self._running), None)
        if owner is None or len(self._running) >= self._threads:
            return
        self._running.add(owner)
        arguments = (owner, self._waiting[owner].pop(0))
        # A daemon: work that is cut short at exit leaves its table stale for the next start.
        threading.Thread(target=self._run, args=arguments, name="kaboot-slow", daemon=True).start()

    def _run(self, owner: int, item: int) -> None:
        try:
            self._work(item)
        except Exception:
            logger.exception("A table could not be computed, and will be tried again")
        finally:
            with self._lock:
                self._running.remove(owner)
                if rest := self._waiting.pop(owner):
                    self._waiting[owner] = rest
                self._start_next()
            connection.close()
