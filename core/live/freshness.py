"""How new a thing must be to serve a viewer. Many renderings can then share one load."""

import math
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Generic, TypeVar

from django.http import HttpRequest

T = TypeVar("T")

ARRIVAL = "kaboot.arrival"
changed_at: ContextVar[float] = ContextVar("changed_at")
"""When the hub heard of the change that is being drawn. A later one brings another rendering."""


def arrival_of(request: HttpRequest) -> float | None:
    """When the server had it, before it waited for a thread. Any later load is new enough."""
    return request.META.get(ARRIVAL)


class SharedLoad(Generic[T]):
    """A value that is loaded once after each change. Those who ask meanwhile wait, and share it."""

    _value: T

    def __init__(self, load: Callable[[T | None], T]) -> None:
        """`load` is given the former value, which it may find to be good still."""
        self._load = load
        self._lock = threading.Lock()
        self._loaded_at = -math.inf

    def get(self, newer_than: float | None = None) -> T:
        newer_than = newer_than or changed_at.get(time.monotonic())
        with self._lock:
            if self._loaded_at <= newer_than:
                now = time.monotonic()
                self._value = self._load(getattr(self, "_value", None))
                self._loaded_at = now
            return self._value
