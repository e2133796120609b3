"""Django's PostgreSQL backend, with prepared statements and a quick answer in an outage.

Left to itself, psycopg's pool makes each request wait out its timeout while the server is down,
and sleeps between the dead connections that it finds once the server is back.
"""

import threading
import time
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base, operations
from psycopg.pq import TransactionStatus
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


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """For the query log. A cursor does not remember a statement that was prepared."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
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
        """For `core.db.prepared`. PostgreSQL then plans the statement once for each connection."""
        self.ensure_connection()
        kept = vars(self.connection).setdefault("kaboot_cursors", {})
        if sql not in kept:
            kept[sql] = _KeptCursor(self.connection)
        return self._prepare_cursor(kept[sql])  # type: ignore[attr-defined]

    def _rollback(self) -> None:
        """Every refused write rolls back, and psycopg's way would drop the prepared statements."""
        if self.connection and self.connection.info.transaction_status == TransactionStatus.INTRANS:
            with self.wrap_database_errors:
                self.connection.pgconn.exec_(b"ROLLBACK")
        super()._rollback()  # type: ignore[misc]

    def _live_connection(self, parameters: dict[str, Any]) -> Any:
        """A server that has closed it has sent a last message and then the end of the stream.

        Reading those takes no round trip. Keepalives find a server that vanished without a word.
        """
        connection = super().get_new_connection(parameters)
        try:
            connection.pgconn.consume_input()
            connection.pgconn.consume_input()
        except psycopg.OperationalError:
            self.pool.putconn(connection)
            raise
        return connection
