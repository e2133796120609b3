"""Writing very many rows in short transactions, since SQLite has one writer for all its users."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from core.db.transactions import writing
from core.jobs.precedence import hands_first

T = TypeVar("T")

STEP_SECONDS = 0.04
FIRST_STEP, LARGEST_STEP = 50, 5000
# A lock that is taken again at once is never won by those who wait for it.
REST_SECONDS = 0.004


def in_steps(
    items: Sequence[T],
    write: Callable[[Sequence[T]], object],
    written: Callable[[int], object] = lambda count: None,
) -> None:
    """Call `write` with one slice after another, each in a transaction of about `STEP_SECONDS`.

    Each step is committed, so write only rows that nobody can reach, and show them all at once
    afterwards. `written` is told the size of each step.
    """
    start, size = 0, FIRST_STEP
    while step := items[start : start + size]:
        with writing():
            began = time.monotonic()
            write(step)
            taken = time.monotonic() - began
        written(len(step))
        start += size
        fitting = int(size * STEP_SECONDS / max(taken, 0.001))
        size = max(FIRST_STEP, min(fitting, 2 * size, LARGEST_STEP))
        time.sleep(REST_SECONDS)
        hands_first.give_way()
