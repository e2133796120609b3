"""Django's database sessions. Every page of a phone that holds a key reads one."""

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
        if stored is None or stored.expire_date <= timezone.now():
            self._session_key = None
            return {}
        return self.decode(stored.session_data)


@Prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
