"""Looking at the database without assuming that its tables match today's models."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.utils import load_backend

# Django fills these by itself, and a session alone opens nothing.
_BOOKKEEPING = {"django_migrations", "django_content_type", "auth_permission", "django_session"}


def own_tables() -> list[str]:
    """Kaboot's tables, of whichever release. Another program may keep its own beside them."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    current = connection.introspection.django_table_names()
    present = connection.introspection.table_names()
    return [table for table in present if table in current or table.startswith(prefixes)]


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in set(own_tables()) - _BOOKKEEPING:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def own_connection(**options: str) -> AbstractContextManager[None]:
    """Give this thread a connection outside the pool, with these options."""
    usual = connection.settings_dict
    unpooled = {name: value for name, value in usual["OPTIONS"].items() if name != "pool"}
    return _standing_in({**usual, "OPTIONS": unpooled | options})


def scratch_database(file: Path) -> AbstractContextManager[None]:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    return _standing_in(connection.settings_dict | sqlite)


@contextmanager
def _standing_in(configuration: dict[str, Any]) -> Iterator[None]:
    """As the default connection, because that is the one that data migrations write to."""
    usual = connections[DEFAULT_DB_ALIAS]
    own = load_backend(configuration["ENGINE"]).DatabaseWrapper(configuration, DEFAULT_DB_ALIAS)
    connections[DEFAULT_DB_ALIAS] = own
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        own.close()
