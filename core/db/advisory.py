"""Locks on a number rather than a row, held until the transaction ends.

They are PostgreSQL's advisory locks, which are granted in order of asking, so a stream of sharers
cannot starve one who wants the lock alone. SQLite has one writer at a time, and needs none.
"""

from typing import Protocol, runtime_checkable

from django.db import connection

from core.db.prepared import execute


@runtime_checkable
class Gated(Protocol):
    """A row that may be locked only by someone who holds a lock of this kind."""

    def before_locking(self) -> None: ...


def hold(number_sql: str, *params: int | str, alone: bool = False) -> None:
    """`number_sql` is an expression, or a query for one value. If it finds none, none is held."""
    if connection.vendor == "postgresql":
        function = "pg_advisory_xact_lock" if alone else "pg_advisory_xact_lock_shared"
        # Given as a pair, it cannot be the lock by which a worker claims a computed table.
        execute(f"SELECT {function}(1, ({number_sql})::integer)", *params)
