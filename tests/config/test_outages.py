import errno
import sqlite3

import psycopg
import pytest
from django.db import IntegrityError, OperationalError

from core.db.transactions import outage_behind


def as_django_raises(cause):
    error = OperationalError(str(cause))
    error.__cause__ = cause
    return error


def sqlite_error(*statements):
    with pytest.raises(sqlite3.OperationalError) as raised:
        sqlite3.connect(":memory:").executescript(";".join(statements))
    return as_django_raises(raised.value)


def test_a_full_disk_is_known_on_both_databases_and_outside_them():
    for error in (
        sqlite_error("PRAGMA max_page_count = 1", "CREATE TABLE hands (number)"),
        as_django_raises(psycopg.errors.DiskFull()),
        OSError(errno.ENOSPC, "No space left on device"),
    ):
        assert "disk is full" in str(outage_behind(error))


def test_a_bug_is_not_passed_off_as_an_outage():
    for error in (sqlite_error("SELECT * FROM nothing"), IntegrityError(), FileNotFoundError()):
        assert outage_behind(error) is None


def test_a_deadlock_is_to_be_tried_again_and_is_not_called_an_unreachable_database():
    refusal = outage_behind(as_django_raises(psycopg.errors.DeadlockDetected()))
    assert refusal.status == 503
    assert "database" not in str(refusal)
