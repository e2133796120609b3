from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from config.management.base import KabootCommand
from config.serving.processes import serve_in_processes
from config.serving.server import EVERY_ADDRESS, listen, serve
from core.web.addresses import Listening, authority, local_network_addresses


class Command(KabootCommand):
    help = "Migrate the database, then serve Kaboot to the local network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=EVERY_ADDRESS, help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given")
        parser.add_argument(
            "--workers", type=int, default=1, help="web processes; several need server mode"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        check_workers(workers)
        with suppress(KeyboardInterrupt), listen(host, port) as listener:
            self.migrate()
            Listening.host, port = listener.getsockname()[:2]
            announce = partial(self.announce, host, port)
            if workers == 1:
                serve(listener, when_ready=announce)
            else:
                serve_in_processes(listener, workers, when_ready=announce)

    def announce(self, host: str, port: int) -> None:
        addresses = local_network_addresses()
        everywhere = ip_address(Listening.host).is_unspecified
        reachable = next(iter(addresses), "localhost") if everywhere else host
        url = settings.PUBLIC_URL or f"http://{authority(reachable, port)}"
        self.stdout.write(f"\nKaboot is ready at {url}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"It is listening on {host}, port {port}.")
        elif addresses:
            if everywhere:
                self.stdout.write(f"On this computer: http://localhost:{port}/")
            for other in addresses[1:]:
                self.stdout.write(f"On another of its networks: http://{authority(other, port)}/")
            self.stdout.write("Scan this with a phone on the same network:")
        if not settings.PUBLIC_URL or self.stdout.isatty():  # a server's log has no use for it
            with suppress(UnicodeEncodeError):
                segno.make_qr(f"{url}/").terminal(compact=True, border=2)
        if settings.REDIS_URL:
            self.stdout.write("Standings and ratings are computed by `kaboot worker`: run one too.")
        if settings.HTTPS and not settings.TRUSTED_PROXIES:
            self.stdout.write(
                "Set KABOOT_TRUSTED_PROXIES to your proxy's address. "
                "Until then, all visitors share one address's rate limits."
            )
        place = settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"
        self.stdout.write(f"Data is kept in {place}. Press Ctrl-C to stop.")
        self.stdout.flush()


def check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError(f"--workers is 1 or more, not {workers}.")
    lacking = []
    if connection.vendor == "sqlite":
        lacking.append("PostgreSQL (set DATABASE_URL), since SQLite takes one writer at a time")
    if not settings.REDIS_URL:
        lacking.append("Redis (set REDIS_URL), to share live updates, tasks and rate limits")
    if workers > 1 and lacking:
        raise CommandError(
            f"Several web processes need {', and '.join(lacking)}. "
            "Leave out --workers to serve from one process."
        )
