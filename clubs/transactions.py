"""The transaction that every write goes through."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

# SQLite's waiting writers poll, and one can lose every time until it gives up with "database is
# locked". This lock makes them queue. Constraints and revisions are what keep the data right.
_sqlite_writers = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _sqlite_writers if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield
