"""Reaching Redis in such a way that no request waits long for it, or fails without it."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

LEFT_ALONE_SECONDS = 5


def connect(*, patience: float) -> Redis:
    return Redis.from_url(settings.REDIS_URL, **_impatient(patience))


def _impatient(seconds: float) -> dict[str, Any]:
    never = Retry(NoBackoff(), 0)
    return {"socket_connect_timeout": seconds, "socket_timeout": seconds, "retry": never}


class _Forgiving:
    """A cache client that acts as an empty cache for a few seconds after each failure."""

    resting_until = 0.0

    def __init__(self, client: RedisCacheClient) -> None:
        self._client = client

    def __getattr__(self, operation: str) -> Callable[..., Any]:
        def attempt(*args: Any, **kwargs: Any) -> Any:
            if time.monotonic() >= _Forgiving.resting_until:
                try:
                    return getattr(self._client, operation)(*args, **kwargs)
                except RedisError as error:
                    _Forgiving.resting_until = time.monotonic() + LEFT_ALONE_SECONDS
                    logger.info("Going on without the cache: %s", error)
            return _as_if_empty(operation, args)

        return attempt


def _as_if_empty(operation: str, args: tuple[Any, ...]) -> Any:
    match operation:
        case "get":
            return args[1]  # the default
        case "get_many":
            return {}
        case "incr":
            raise ValueError(f"Key '{args[0]}' not found.")
    return False


class Cache(RedisCache):
    """A deletion can be lost in an outage, so put a revision in each key rather than delete."""

    _clients: dict[str, _Forgiving] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Django makes a backend for each request's context. They share one pool of connections.
        if server not in self._clients:
            self._clients[server] = _Forgiving(RedisCacheClient([server], **_impatient(0.3)))
        self._cache: Any = self._clients[server]
