"""Left to itself, psycopg's pool makes each request wait out its timeout while the server is down,
and sleeps between the dead connections that it finds once the server is back.
"""

import threading
import time
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class _Outage:
    def __init__(self) -> None:
        self.suspected = False
        self._probing = threading.Lock()
        self._failure = (0.0, "")

    def rule_out(self, pool: ConnectionPool[Any], parameters: dict[str, Any]) -> None:
        """Raise at once if the server cannot be reached. If it can, renew the pool."""
        asked_at = time.monotonic()
        with self._probing:
            if not self.suspected:
                return
            failed_at, cause = self._failure
            if asked_at < failed_at:  # share the answer that this thread was waiting behind
                raise psycopg.OperationalError(cause)
            try:
                psycopg.connect(**parameters).close()
            except psycopg.OperationalError as error:
                self._failure = (time.monotonic(), str(error))
                raise
            pool.drain()
            self.suspected = False


_outage = _Outage()


class _KeptCursor(psycopg.Cursor[Any]):
    """It serves one statement, and so keeps what it has learnt of that statement's types."""

    def close(self) -> None:
        """It lasts as long as its connection."""


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool[Any]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if not _outage.suspected:
            with suppress(psycopg.OperationalError):
                return self._live_connection(conn_params)
            _outage.suspected = True
        _outage.rule_out(self.pool, conn_params)
        return self._live_connection(conn_params)

    def prepared_cursor(self, sql: str) -> Any:
        """For `clubs.prepared`. PostgreSQL then plans the statement once for each connection."""
        self.ensure_connection()
        kept = vars(self.connection).setdefault("kaboot_cursors", {})
        if sql not in kept:
            kept[sql] = _KeptCursor(self.connection)
        return self._prepare_cursor(kept[sql])  # type: ignore[attr-defined]

    def _live_connection(self, parameters: dict[str, Any]) -> Any:
        connection = super().get_new_connection(parameters)
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            self.pool.putconn(connection)
            raise
        return connection
