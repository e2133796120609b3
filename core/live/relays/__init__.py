"""Carrying the bus's notices between processes: by Redis on a server, by a file on a laptop."""

from functools import cache

from django.conf import settings

from core.live.relays.base import Relay
from core.live.relays.file import FileRelay


@cache
def relay() -> Relay:
    if settings.REDIS_URL:
        from core.live.relays.redis import RedisRelay  # a laptop need not load the client

        return RedisRelay()
    return FileRelay(settings.DATA_DIR / "changes")
