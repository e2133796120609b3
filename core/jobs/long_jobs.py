"""Work that takes seconds, done by Celery while a page shows how far it has got.

A job under way is a stale table. So it takes turns with other owners' slow work, and is run again
if its task is lost or its worker is killed. Running it twice must therefore do no harm.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from core.db.transactions import writing
from core.jobs.models import AbstractSnapshot
from core.jobs.snapshots import ComputedTable, snapshot_model


class Progress:
    """Say what there is to do, in any unit, and then what has been done."""

    def __init__(self, snapshot_id: int | None = None) -> None:
        """With no job to report to, it only counts."""
        self._snapshot_id = snapshot_id
        self._total = self._done = self._percent = 0

    def expect(self, total: int) -> None:
        self._total, self._done = total, 0

    def advance(self, count: int) -> None:
        self._done += count
        percent = min(100 * self._done // max(self._total, 1), 99)
        if self._snapshot_id and percent >= self._percent + 2:
            self._percent = percent
            with writing():
                mark = snapshot_model().objects.filter(pk=self._snapshot_id)
                mark.update(data={"percent": percent})


class LongJob:
    """One kind of job. List its `table` in `settings.COMPUTED_TABLES`."""

    def __init__(self, kind: str, run: Callable[[str, Progress], None]) -> None:
        self._kind, self._run = kind, run

    @cached_property
    def table(self) -> ComputedTable[Any]:
        return ComputedTable(self._kind, self._compute, lambda snapshot: (), slow=True)

    def start(self, *, subject: object, **owner: int) -> int:
        """Call inside a transaction. `run` is given `subject` as text. Returns the mark's id."""
        return self.table.mark_stale(subject=subject, **owner)

    def percent_done(self, subject: object) -> int:
        """100 only when it is over, or was never started."""
        snapshot = self.table.read(subject)
        return 100 if snapshot.current else int(snapshot.data.get("percent", 0))

    def _compute(self, snapshot: AbstractSnapshot) -> dict[str, Any]:
        self._run(snapshot.subject, Progress(snapshot.pk))
        return {}
