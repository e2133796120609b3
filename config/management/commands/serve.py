from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser

from clubs.addresses import is_this_machine, local_network_address
from config.management.base import KabootCommand
from config.server import EVERY_ADDRESS, listen, serve


class Command(KabootCommand):
    help = "Migrate the database, then serve Kaboot to the local network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=EVERY_ADDRESS, help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with suppress(KeyboardInterrupt), listen(host, port) as listener:
            self.migrate()
            serve(listener, when_ready=lambda: self.announce(host, listener.getsockname()[1]))

    def announce(self, host: str, port: int) -> None:
        everywhere = host in (EVERY_ADDRESS, "::")
        reachable = (local_network_address() or "localhost") if everywhere else host
        authority = f"[{reachable}]" if ":" in reachable else reachable
        url = settings.PUBLIC_URL or f"http://{authority}:{port}"
        self.stdout.write(f"\nKaboot is ready at {url}/")
        if everywhere and reachable != "localhost":
            self.stdout.write(f"On this computer: http://localhost:{port}/")
        if settings.PUBLIC_URL or not is_this_machine(reachable):
            self.stdout.write("Scan this with a phone on the same network:")
        with suppress(UnicodeEncodeError):
            segno.make_qr(f"{url}/").terminal(compact=True, border=2)
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}. Press Ctrl-C to stop.")
        self.stdout.flush()
