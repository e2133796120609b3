"""A copy of the SQLite file, to go back to if an upgrade goes wrong."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.backups.database import holds_data
from config.backups.files import aside, draft_of

COPIES_KEPT = 3
_OCCASION = "before-migrating"


def copy_aside_before_migrating() -> Path | None:
    """Copy a SQLite database that holds data and has migrations pending, and say where to."""
    if connection.vendor != "sqlite":
        return None
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()) or not holds_data():
        return None
    ending = f"-step{len(executor.recorder.applied_migrations())}.sqlite3"
    try:
        copy = aside(_OCCASION, ending)
        with draft_of(copy) as draft, closing(sqlite3.connect(draft)) as target:
            connection.connection.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Could not copy the database before upgrading it, so it is unchanged: {error}"
        ) from error
    # One copy for each step, or a failing upgrade that is retried would push out the good one.
    earlier = sorted(set(copy.parent.glob(f"{_OCCASION}-*.sqlite3")) - {copy}, reverse=True)
    kept = [file for file in earlier if not file.name.endswith(ending)][: COPIES_KEPT - 1]
    for file in set(earlier) - set(kept):
        file.unlink()
    return copy
