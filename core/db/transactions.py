"""The transaction that every write goes through, and what to say when it cannot be had."""

import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, connection, transaction

from core.db.locks import postgresql_transaction
from core.errors import Refusal, gettext_noop

# SQLite's waiting writers poll, and one can lose every time until it gives up with "database is
# locked". This lock makes them queue. Constraints and revisions are what keep the data right.
_sqlite_writers = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with _sqlite_writers, transaction.atomic():
            yield
    else:
        with postgresql_transaction():
            yield


class Unavailable(Refusal):
    """Nothing is wrong with the request, and it can be sent again."""

    status = 503


_DISK_FULL = gettext_noop(
    "Kaboot cannot save that, because its disk is full or failing. Try again once there is room."
)
_UNREACHABLE = gettext_noop("Kaboot cannot reach its database just now. Try again in a moment.")
_COLLIDED = gettext_noop("Something went wrong in Kaboot. Try again in a moment.")
_DEADLOCK = "40P01"
_SQLITE_DISK = ("SQLITE_FULL", "SQLITE_IOERR")
_POSTGRESQL_DISK = ("53100", "58030")


def outage_behind(error: BaseException | None) -> Unavailable | None:
    """The refusal to give, if an error comes from the database or the disk and not from a bug."""
    while error is not None:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return Unavailable(_DISK_FULL)
        if isinstance(error, OperationalError | InterfaceError):
            driver = error.__cause__
            code = getattr(driver, "sqlite_errorname", "") or getattr(driver, "sqlstate", "") or ""
            if code == "SQLITE_ERROR":
                return None  # a faulty statement
            if code == _DEADLOCK:
                return Unavailable(_COLLIDED)
            on_disk = code.startswith(_SQLITE_DISK + _POSTGRESQL_DISK)
            return Unavailable(_DISK_FULL if on_disk else _UNREACHABLE)
        error = error.__context__
    return None
