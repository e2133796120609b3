"""How new a thing must be to serve a viewer. Many renderings can then share one load."""

import time
from contextvars import ContextVar

queued_at: ContextVar[float] = ContextVar("queued_at")
"""When the hub queued the rendering in hand. A later change brings another rendering."""


def asked_at() -> float:
    """Whatever was read from the database after this moment is new enough."""
    return queued_at.get(time.monotonic())
