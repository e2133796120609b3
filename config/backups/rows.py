"""Rows in and out of the database, in a form that is the same for SQLite and PostgreSQL."""

import base64
import json
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.state import ProjectState
from django.db.models import Field, JSONField, Model
from django.utils.duration import duration_iso_string

Row = list[Any]
BATCH = 2000


def models_of(state: ProjectState) -> dict[str, type[Model]]:
    """Every table by its model's label, the hidden ones behind many-to-many fields included."""
    models = state.apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.label_lower: model for model in stored}


def columns_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    fields = model._meta.local_concrete_fields
    return {field.attname: field for field in fields if not getattr(field, "generated", False)}


def read_rows(model: type[Model]) -> Iterator[Row]:
    rows = model._base_manager.order_by("pk").values_list(*columns_of(model))
    return map(list, rows.iterator(BATCH))


def encode(row: Row) -> bytes:
    return _ENCODER.encode(row).encode() + b"\n"


def empty(models: Iterable[type[Model]]) -> None:
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)


def insert_rows(model: type[Model], columns: list[str], rows: Iterator[Row]) -> None:
    """Straight into the table, since `bulk_create` would stamp `auto_now` fields afresh."""
    fields = [columns_of(model)[column] for column in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"
    with connection.cursor() as cursor:
        database = cursor.db
        while batch := list(islice(rows, BATCH)):
            values = [
                [_stored(field, value, database) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(statement, values)
        for reset in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(reset)


def _stored(field: "Field[Any, Any]", value: object, database: Any) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return database.ops.adapt_json_value(None, None)
    return None if value is None else field.get_db_prep_save(field.to_python(value), database)


def _as_text(value: object) -> str:
    """In the forms that each field's `to_python` reads. Django's encoder drops microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


_ENCODER = json.JSONEncoder(default=_as_text, separators=(",", ":"))
