"""Giving up on a locked row, so that a thread which others need does not sit waiting for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import OperationalError, close_old_connections, connection, transaction

from core.db.prepared import execute

_GIVE_UP_SOON = "SELECT set_config('lock_timeout', '25ms', true)"  # until the transaction ends
_LOCK_NOT_AVAILABLE = "55P03"
_impatient = ContextVar("impatient", default=False)


class LockHeld(BaseException):
    """Nothing was written, so the whole request can be run again.

    Like a cancellation it is no `Exception`, and so passes Django's handlers of errors.
    """


@contextmanager
def impatiently() -> Iterator[None]:
    """Until something has been committed, a write in here raises `LockHeld` rather than wait."""
    token = _impatient.set(True)
    try:
        yield
    except LockHeld:
        close_old_connections()
        raise
    finally:
        _impatient.reset(token)


@contextmanager
def postgresql_transaction() -> Iterator[None]:
    if connection.in_atomic_block or not _impatient.get():
        with transaction.atomic():
            yield
        return
    try:
        with transaction.atomic():
            execute(_GIVE_UP_SOON)
            transaction.on_commit(lambda: _impatient.set(False))
            yield
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise LockHeld from error
        raise
