"""The `kaboot` command, less the piece of machinery that its first argument names."""

import os
import sys

import django


def precedence() -> None:
    from core.jobs.precedence import Precedence

    Precedence.give_way = lambda *arguments: None


def session_store() -> None:
    from django.contrib.sessions.backends import db

    from config.serving.sessions import SessionStore

    SessionStore.load = db.SessionStore.load


def thread_pools() -> None:
    """One pool, with as many threads as the three have."""
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application

    from config.serving import router

    threads = settings.READ_THREADS + settings.WRITE_THREADS + settings.SCORING_THREADS
    pool = router.DjangoThreads(get_wsgi_application(), threads, "kaboot")
    router.DjangoThreads = lambda *arguments: pool


def prepared_queries() -> None:
    from core.db.prepared import Prepared

    Prepared.__call__ = lambda self, *arguments: list(self._build(*arguments))


def postgresql_cursors() -> None:
    from core.db.postgresql.base import DatabaseWrapper

    DatabaseWrapper.prepared_cursor = lambda self, sql: self.cursor()


def page_cache() -> None:
    from core.web import page_cache

    page_cache._pages = dict


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    globals()[sys.argv.pop(1)]()
    from config.cli import main

    main()
