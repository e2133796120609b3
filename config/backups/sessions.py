"""Browsers' keyrings and sign-ins, carried over to an installation with another secret key.

Sessions are signed with that key. A backup holds them unsigned and leaves the key out, and a
restore signs them with its own.
"""

from collections.abc import Iterable, Iterator

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Model

from clubs.models import Account
from config.backups.rows import Row

LABEL = "sessions.session"
_DATA = "session_data"


def unsigned(rows: Iterable[Row], columns: list[str], accounts: type[Model]) -> Iterator[Row]:
    store, place = SessionStore(), columns.index(_DATA)
    for row in rows:
        data = row[place] = store.decode(row[place])
        # A sign-in from before a change of password must not come back to life.
        proof = data.pop(HASH_SESSION_KEY, None)
        if SESSION_KEY in data and proof != _proof(accounts, data[SESSION_KEY]):
            continue
        yield row


def signed(rows: Iterable[Row], columns: list[str], accounts: type[Model]) -> Iterator[Row]:
    store, place = SessionStore(), columns.index(_DATA)
    for row in rows:
        data = row[place]
        if SESSION_KEY in data:
            data[HASH_SESSION_KEY] = _proof(accounts, data[SESSION_KEY])
        row[place] = store.encode(data)
        yield row


def _proof(accounts: type[Model], pk: str) -> str:
    password = accounts._base_manager.filter(pk=pk).values_list("password", flat=True).first()
    return "" if password is None else Account(password=password).get_session_auth_hash()
