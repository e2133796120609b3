"""Django's SQLite backend, with larger batches and a cursor for `core.db.prepared`."""

import sqlite3
from contextlib import closing
from functools import cache
from typing import Any

from django.db.backends.sqlite3 import base, features

with closing(sqlite3.connect(":memory:")) as _database:
    _MOST_VARIABLES = min(_database.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER), 32_766)


class DatabaseFeatures(features.DatabaseFeatures):
    # Django 5.2 assumes 999, and so would pair a large round in many small pieces.
    max_query_params = _MOST_VARIABLES


class _PreparedCursor(sqlite3.Cursor):
    def execute(self, sql: str, parameters: Any = (), /) -> "_PreparedCursor":
        return super().execute(_with_question_marks(sql, len(parameters)), parameters)


@cache
def _with_question_marks(sql: str, count: int) -> str:
    return sql % (("?",) * count)


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures

    def prepared_cursor(self, sql: str) -> Any:
        self.ensure_connection()
        with self.wrap_database_errors:
            return self._prepare_cursor(self.connection.cursor(_PreparedCursor))  # type: ignore[attr-defined]
