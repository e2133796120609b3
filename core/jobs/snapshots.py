"""Tables that Celery computes, and the marks that say which are stale.

A write marks a table stale in its own transaction, and its task is queued after the commit. The
mark stays until the table is stored, so a lost task, a dead worker or a dead broker delays a table,
and never fails a write.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout

from core.db.transactions import writing
from core.jobs.models import AbstractSnapshot
from core.live.bus import publish

Snapshot = TypeVar("Snapshot", bound=AbstractSnapshot)

just_marked: deque[tuple[int, bool]] = deque(maxlen=10_000)
"""The id of each table that a commit has made stale, and whether it is urgent. The sweep's thread
queues their tasks, so that no request waits on a broker."""
something_stale = threading.Event()
"""Wakes that thread."""

# The ORM's upsert cannot add to the value that is there.
_MARK_STALE = """
    INSERT INTO {table} ({owner}, kind, subject, wanted, computed, data)
    VALUES (%s, %s, %s, 1, 0, '{{}}')
    ON CONFLICT (kind, subject) DO UPDATE SET wanted = {table}.wanted + 1
    RETURNING id
"""


@dataclass(frozen=True)
class ComputedTable(Generic[Snapshot]):
    """One kind of table. `subject` says which one, usually by the id of what it describes."""

    kind: str
    compute: Callable[[Snapshot], dict[str, Any]]
    topics: Callable[[Snapshot], Iterable[str]]
    """The streams to tell when it has caught up."""
    slow: bool = False
    """It can take many seconds, so it takes turns with other owners' and holds up no quick one."""
    urgent: bool = False
    """A room is waiting for it, so it is queued at the commit, a moment before the others."""

    def mark_stale(self, *, subject: object, **owner: int) -> int:
        """Call in the transaction that makes it so, with the owner's key. Returns the row's id."""
        ((column, owner_id),) = owner.items()
        sql = _MARK_STALE.format(table=snapshot_model()._meta.db_table, owner=column)
        with connection.cursor() as cursor:
            cursor.execute(sql, [owner_id, self.kind, str(subject)])
            (pk,) = cursor.fetchone()
        transaction.on_commit(partial(self._queue, pk))
        return int(pk)

    def _queue(self, pk: int) -> None:
        just_marked.append((pk, self.urgent))
        something_stale.set()

    def read(self, subject: object) -> Snapshot:
        """The stored table; an empty, current one if nothing has ever fed it."""
        which = {"kind": self.kind, "subject": str(subject)}
        model = snapshot_model()
        snapshot: Snapshot = model.objects.filter(**which).first() or model(**which, wanted=0)
        return snapshot


@cache
def snapshot_model() -> Any:
    return apps.get_model(settings.SNAPSHOT_MODEL)


def owner_field() -> str:
    return next(str(field.name) for field in snapshot_model()._meta.fields if field.many_to_one)


@cache
def computed_tables() -> dict[str, ComputedTable[Any]]:
    return {table.kind: table for path in settings.COMPUTED_TABLES for table in import_string(path)}


def stale_snapshots() -> QuerySet[Any]:
    stale: QuerySet[Any] = snapshot_model().objects.filter(computed__lt=F("wanted"))
    return stale


def refresh(snapshot_id: int) -> None:
    """Recompute a table if it is still stale, so that a burst of tasks does the work once."""
    snapshot = stale_snapshots().filter(pk=snapshot_id).defer("data").first()
    if snapshot is None:
        return
    table = computed_tables()[snapshot.kind]
    data = table.compute(snapshot)
    with writing():
        # A slow task must not overwrite the work of one that started later.
        older = snapshot_model().objects.filter(pk=snapshot_id, computed__lt=snapshot.wanted)
        if older.update(data=data, computed=snapshot.wanted, computed_at=timezone.now()):
            for topic in table.topics(snapshot):
                publish(topic)


def claim(snapshot_id: int) -> AbstractContextManager[bool]:
    """Whether this worker is the only one at the table. A claim dies with its worker."""
    lock = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    return lock(snapshot_id)


@contextmanager
def _advisory_lock(snapshot_id: int) -> Iterator[bool]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [snapshot_id])
        (claimed,) = cursor.fetchone()
        try:
            yield claimed
        finally:
            if claimed:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [snapshot_id])


@contextmanager
def _file_lock(snapshot_id: int) -> Iterator[bool]:
    lock = FileLock(settings.DATA_DIR / "claims" / f"{snapshot_id}.lock")
    with suppress(Timeout):
        lock.acquire(blocking=False)
    try:
        yield lock.is_locked
    finally:
        lock.release()
