"""The Celery app, and the worker that runs inside the web process when there is no Redis."""

import threading

from celery import Celery
from celery.signals import setup_logging, task_prerun

from core.jobs.precedence import hands_first

app = Celery("kaboot")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()


@setup_logging.connect
def _keep_djangos_logging(**_details: object) -> None:
    """With a receiver here, Celery leaves logging alone, so its lines lose their keys too."""


def start_embedded_worker() -> None:
    """A daemon thread: a task cut short at exit leaves its table stale for the next start."""
    task_prerun.connect(_give_way)
    threading.Thread(target=_work, name="kaboot-worker", daemon=True).start()


def _give_way(**_details: object) -> None:
    hands_first.give_way()


def _work() -> None:
    app.WorkController(
        pool_cls="solo",
        concurrency=1,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()
