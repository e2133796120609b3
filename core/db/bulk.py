"""Inserting very many rows.

`bulk_create` turns each value into SQL while the write lock is held, which for a club's whole
history takes several times as long as the insert itself.
"""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

T = TypeVar("T")
_NEED_PREPARING = (models.DateTimeField, models.JSONField)
_MOST_PARAMETERS = 30_000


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


def insert_all(instances: Sequence[models.Model]) -> None:
    """`bulk_create`, for new rows of one model whose values are of their columns' own types."""
    if not instances:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    meta, quote = instances[0]._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    to_prepare = [(i, f) for i, f in enumerate(fields) if isinstance(f, _NEED_PREPARING)]
    plain_values = itemgetter(*(field.attname for field in fields))
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = f"({', '.join(['%s'] * len(fields))})"
    for batch in batches(instances, _MOST_PARAMETERS // len(fields)):
        values: list[Any] = []
        for instance in batch:
            row = list(plain_values(vars(instance)))
            for index, field in to_prepare:
                row[index] = field.get_db_prep_save(field.pre_save(instance, add=True), connection)
            values += row
        rows = ", ".join([places] * len(batch))
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES {rows} RETURNING id", values
            )
            for instance, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                instance.pk = pk
                instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def batches(items: Sequence[T], size: int) -> Iterable[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
