"""Restoring a backup, from this release or any earlier one, in a single transaction."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DataError, IntegrityError, connection, transaction

from config.backups import archive, sessions
from config.backups.database import holds_data, scratch_database
from config.backups.files import aside
from config.backups.rows import columns_of, empty, insert_rows
from config.backups.saving import back_up
from config.backups.schema import Schema
from config.storage.migrating import migrate
from core.live import bus


def restore(backup: archive.Backup, *, replace: bool) -> Path | None:
    """Returns where the data that it replaced has been kept, if there was any."""
    try:
        with _up_to_date(backup) as current:
            kept = _make_way(replace=replace)
            migrate()
            _load(current)
    except (DataError, IntegrityError, ValidationError, KeyError, ValueError) as error:
        raise archive.damaged(backup.file, error) from error
    bus.publish(bus.EVERYTHING)
    return kept


@contextmanager
def _up_to_date(backup: archive.Backup) -> Iterator[archive.Backup]:
    """An older backup is loaded into a scratch database, migrated there, and backed up again."""
    schema = Schema(backup.steps)
    if schema.is_newer:
        raise archive.from_the_future(backup.file, backup.release)
    if schema.is_current:
        yield backup
        return
    with tempfile.TemporaryDirectory(prefix=".restoring-", dir=settings.DATA_DIR) as folder:
        upgraded = Path(folder) / "upgraded"
        with scratch_database(Path(folder) / "scratch.sqlite3"):
            schema.build()
            _load(backup)
            call_command("migrate", interactive=False, verbosity=0)
            back_up(upgraded)
        ContentType.objects.clear_cache()
        yield archive.checked(upgraded)


def _make_way(*, replace: bool) -> Path | None:
    unreadable = connection.vendor == "sqlite" and _is_corrupt(_sqlite_file())
    if not unreadable and not holds_data():
        return None
    if not replace:
        raise CommandError(
            "There is already data here, so nothing was restored. To replace all of it, add "
            "--replace. A copy of it is then kept in the data folder."
        )
    if not unreadable:
        back_up(kept := aside("before-restoring", ".zip"))
        return kept
    kept = aside("damaged", ".sqlite3")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{_sqlite_file()}{ending}")).exists():
            shutil.move(part, f"{kept}{ending}")
    return kept


def _load(backup: archive.Backup) -> None:
    models = Schema(backup.steps).models
    expected = {label: set(columns_of(model)) for label, model in models.items()}
    if expected != {label: set(table.columns) for label, table in backup.tables.items()}:
        raise ValueError("its tables are not the ones that its release had")
    with transaction.atomic():
        empty(models.values())
        # Sessions go last, since signing them needs the accounts. Foreign keys wait for the commit.
        for label in sorted(models, key=lambda label: label == sessions.LABEL):
            columns, rows = backup.tables[label].columns, backup.rows(label)
            if label == sessions.LABEL:
                rows = sessions.signed(rows, columns, models[settings.AUTH_USER_MODEL.lower()])
            insert_rows(models[label], columns, rows)


def _sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _is_corrupt(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file)) as database:
            return bool(database.execute("PRAGMA quick_check").fetchone()[0] != "ok")
    except sqlite3.OperationalError:
        return False  # busy or out of reach, which the next step will report
    except sqlite3.DatabaseError:
        return True
