"""Looking at the database without assuming that its tables match today's models."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections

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


@contextmanager
def own_connection(name: str | None = None, **options: str) -> Iterator[None]:
    """Give this thread an unpooled connection, with other options or to another database.

    It stands in as the default, because that is the one that data migrations write to.
    """
    usual = connections[DEFAULT_DB_ALIAS]
    configuration = {
        **usual.settings_dict,
        "NAME": name or usual.settings_dict["NAME"],
        "OPTIONS": {**usual.settings_dict["OPTIONS"], **options},
    }
    configuration["OPTIONS"].pop("pool", None)
    connections[DEFAULT_DB_ALIAS] = own = type(usual)(configuration, DEFAULT_DB_ALIAS)
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        own.close()
