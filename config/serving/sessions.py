"""Django's database sessions, read in a third of the time. Every hand from a page reads one."""

import json
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from core.db.prepared import Prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        stored = _session.first(key) if key.isprintable() else None
        if stored is None or stored[1] <= timezone.now():
            self._session_key = None
            return {}
        data: dict[str, Any] = json.loads(_unsigned(stored[0]))
        return data


@Prepared
def _session(key: str) -> QuerySet[Session, tuple[str, datetime]]:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")


@lru_cache(2000)
def _unsigned(signed: str) -> str:
    """As text, so that each request has a copy of its own to change."""
    return json.dumps(SessionStore().decode(signed))
