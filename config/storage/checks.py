"""Whether the database is one that Kaboot can keep its data in."""

import sqlite3

from django.core.management import CommandError
from django.db import connection

OLDEST_SQLITE = (3, 35)  # the first with RETURNING


def check_database() -> None:
    if connection.vendor == "postgresql":
        _check_encoding()
    elif sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise CommandError(
            f"Kaboot needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}. "
            "Install a newer Python from https://www.python.org/downloads/, or set DATABASE_URL "
            "to use PostgreSQL."
        )


def _check_encoding() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    if encoding != "UTF8":
        raise CommandError(
            f"The PostgreSQL database is encoded in {encoding}, and Kaboot needs UTF8 to hold "
            "names in any language. Make one with: createdb --encoding UTF8 --template template0"
        )
