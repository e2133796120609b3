"""Tables that Celery computes, and the marks that say which are stale.

A write marks a table stale in its own transaction, and the sweep queues whatever is stale. So a
lost task, a dead worker or a dead broker delays a table, and never fails a write.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from core.db.prepared import execute
from core.db.transactions import writing
from core.jobs.models import AbstractSnapshot
from core.live.bus import publish

Snapshot = TypeVar("Snapshot", bound=AbstractSnapshot)

something_stale = threading.Event()
"""Wakes this process's sweep early."""

# The ORM's upsert cannot add to the value that is there.
_MARK_STALE = """
    INSERT INTO {table} ({owner}, kind, subject, wanted, computed, data)
    VALUES (%s, %s, %s, 1, 0, '{{}}')
    ON CONFLICT (kind, subject) DO UPDATE SET wanted = {table}.wanted + 1
"""


@dataclass(frozen=True)
class ComputedTable(Generic[Snapshot]):
    """One kind of table. `subject` says which one, usually by the id of what it describes."""

    kind: str
    compute: Callable[[Snapshot], dict[str, Any]]
    topics: Callable[[Snapshot], Iterable[str]]
    """The streams to tell when it has caught up."""

    def mark_stale(self, *, subject: object, **owner: int) -> None:
        """Call inside the transaction that makes it so. `owner` sets the model's foreign key."""
        ((column, owner_id),) = owner.items()
        sql = _MARK_STALE.format(table=_model()._meta.db_table, owner=column)
        execute(sql, owner_id, self.kind, str(subject))
        transaction.on_commit(something_stale.set)

    def read(self, subject: object) -> Snapshot:
        """The stored table; an empty, current one if nothing has ever fed it."""
        which = {"kind": self.kind, "subject": str(subject)}
        snapshot: Snapshot = _model().objects.filter(**which).first() or _model()(**which, wanted=0)
        return snapshot


@cache
def _model() -> Any:
    return apps.get_model(settings.SNAPSHOT_MODEL)


@cache
def computed_tables() -> dict[str, ComputedTable[Any]]:
    return {table.kind: table for path in settings.COMPUTED_TABLES for table in import_string(path)}


def stale_snapshots() -> QuerySet[Any]:
    stale: QuerySet[Any] = _model().objects.filter(computed__lt=F("wanted"))
    return stale


def refresh(snapshot_id: int) -> None:
    """Recompute a table if it is still stale, so that a burst of tasks does the work once."""
    snapshot = stale_snapshots().filter(pk=snapshot_id).first()
    if snapshot is None:
        return
    table = computed_tables()[snapshot.kind]
    data = table.compute(snapshot)
    with writing():
        # A slow task must not overwrite the work of one that started later.
        older = _model().objects.filter(pk=snapshot_id, computed__lt=snapshot.wanted)
        if older.update(data=data, computed=snapshot.wanted, computed_at=timezone.now()):
            for topic in table.topics(snapshot):
                publish(topic)


@contextmanager
def claim(snapshot_id: int) -> Iterator[bool]:
    """Whether this worker is the only one at the table. A claim dies with its worker."""
    if connection.vendor != "postgresql":
        yield True
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [snapshot_id])
        (claimed,) = cursor.fetchone()
        try:
            yield claimed
        finally:
            if claimed:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [snapshot_id])
