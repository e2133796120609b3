"""Inserting very many rows.

`bulk_create` turns each value into SQL while the write lock is held, which for a club's whole
history takes several times as long as the insert itself.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

T = TypeVar("T")
_NEED_PREPARING = (models.DateTimeField, models.JSONField)


class Insert:
    """Rows of values for `names`, made ready at once. Every other column is the `template`'s."""

    def __init__(
        self,
        template: models.Model,
        names: Sequence[str],
        rows: Iterable[Sequence[Any]],
        *,
        ignore_conflicts: bool = False,
    ) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        meta, quote = template._meta, connection.ops.quote_name
        fields = {field.name: field for field in meta.fields if not field.primary_key}
        given = [fields.pop(name) for name in names]
        columns = [quote(str(field.column)) for field in (*given, *fields.values())]
        self._sql = (
            f"INSERT INTO {quote(meta.db_table)} ({', '.join(columns)}) "
            f"VALUES ({', '.join(['%s'] * len(columns))})"
            f"{' ON CONFLICT DO NOTHING' if ignore_conflicts else ''}"
        )
        self._shared = [
            field.get_db_prep_save(field.pre_save(template, add=True), connection)
            for field in fields.values()
        ]
        self._rows = [list(row) for row in rows]
        for index, field in enumerate(given):
            if isinstance(field, _NEED_PREPARING):
                for row in self._rows:
                    row[index] = field.get_db_prep_save(row[index], connection)

    def run(self) -> None:
        if self._rows:
            with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
                rows: Any = (row + self._shared for row in self._rows)
                cursor.executemany(self._sql, rows)


def batches(items: Sequence[T], size: int) -> Iterable[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
