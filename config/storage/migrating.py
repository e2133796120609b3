"""Bringing the database up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from config.backups.copies import copy_aside_before_migrating
from config.backups.database import own_connection
from config.storage.checks import check_database

_ADVISORY_LOCK = int.from_bytes(b"kaboot")


def migrate() -> Path | None:
    """Returns the copy of a SQLite database that was made first, if one was."""
    with _taking_turns():
        check_database()
        copy = copy_aside_before_migrating()
        call_command("migrate", interactive=False, verbosity=0)
    return copy


@contextmanager
def _taking_turns() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
    else:
        # PostgreSQL's own lock holds across machines, and goes when its connection does.
        with own_connection():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield
