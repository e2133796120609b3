import gc
import os
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from config.celery import app
from config.management.base import KabootCommand


class Command(KabootCommand):
    help = "Compute standings and ratings for web processes that share a Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A separate worker needs Redis: set REDIS_URL here and for `kaboot serve`. "
                "Without Redis, `kaboot serve` runs a worker of its own."
            )
        self.migrate()
        self.stdout.write("Kaboot's worker is starting. Press Ctrl-C to stop.")
        self.stdout.flush()
        gc.freeze()  # or each full collection would walk all of Django again
        # One task at a time, since they are all arithmetic. For more, run more workers.
        app.worker_main(
            [
                "--quiet",
                "worker",
                "--pool=solo",
                "--concurrency=1",
                f"--hostname=kaboot-{os.getpid()}@%h",
                "--without-gossip",
                "--without-heartbeat",
                "--without-mingle",
            ]
        )
