"""Making a backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from config.backups import archive, sessions
from config.backups.database import own_connection
from config.backups.files import draft_of
from config.backups.rows import columns_of, read_rows
from config.backups.schema import Schema


def back_up(file: Path) -> dict[str, archive.Table]:
    """Write the database as it was at one moment. It holds up no writer and migrates nothing."""
    try:
        if file.exists() and file.stat().st_size and not archive.is_backup(file):
            raise CommandError(f"{file} exists and is not a backup. Give the name of a new file.")
        with _one_moment(), draft_of(file) as draft:
            return _write(draft)
    except OSError as error:
        raise CommandError(f"Could not write {file}: {error.strerror}.") from error


def _write(file: Path) -> dict[str, archive.Table]:
    applied = frozenset(MigrationRecorder(connection).applied_migrations())
    if not applied:
        raise CommandError(
            f"There is no Kaboot data in {connection.settings_dict['NAME']}. "
            "Check KABOOT_DATA_DIR and DATABASE_URL."
        )
    schema = Schema(applied)
    if schema.is_newer:
        raise CommandError("A newer Kaboot has used this database. Make the backup with that one.")
    with archive.writing_to(file, schema.steps) as writer:
        for label, model in schema.models.items():
            columns, rows = list(columns_of(model)), read_rows(model)
            if label == sessions.LABEL:
                accounts = schema.models[settings.AUTH_USER_MODEL.lower()]
                rows = sessions.unsigned(rows, columns, accounts)
            writer.add(label, columns, rows)
    return writer.tables


@contextmanager
def _one_moment() -> Iterator[None]:
    on_sqlite = connection.vendor == "sqlite"
    options = {"transaction_mode": "DEFERRED"} if on_sqlite else {}
    with own_connection(**options), transaction.atomic():
        if not on_sqlite:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
