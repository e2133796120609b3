"""Django 5.2 assumes 999 variables a statement, and so pairs a large round in many small pieces."""

import sqlite3
from contextlib import closing

from django.db.backends.sqlite3 import base, features

with closing(sqlite3.connect(":memory:")) as _database:
    _MOST_VARIABLES = min(_database.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER), 32_766)


class DatabaseFeatures(features.DatabaseFeatures):
    max_query_params = _MOST_VARIABLES


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures
