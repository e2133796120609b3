"""Running the web server."""

import asyncio
import errno
import gc
import multiprocessing
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn
from django.conf import settings
from django.core.management import CommandError

from config.cli import YOUNG_OBJECTS
from config.serving.router import Router
from config.serving.security.connections import BoundedProtocol
from core.web.addresses import Listening

EVERY_ADDRESS = "0.0.0.0"
BACKLOG = 4096
# A hand gives up the interpreter at each row that it reads. While a page is being drawn, it would
# wait Python's usual 5 ms each time to get it back.
SWITCH_SECONDS = 0.001


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything slow, so that a busy one is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::"  # every address, which takes in the IPv4 ones that phones use
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both
        )
    except (OSError, OverflowError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Is Kaboot already running? "
                f"To use another port, add: serve --port {port + 1}"
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error


def tune_python() -> None:
    gc.freeze()  # or each full collection would walk all of Django again, pausing every thread
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(SWITCH_SECONDS)


class Server(uvicorn.Server):
    def __init__(self, router: Router, when_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            router,
            http=BoundedProtocol,
            lifespan="on",
            log_config=None,
            access_log=settings.LOG_LEVEL == "INFO",
            proxy_headers=False,  # the router does this
            server_header=False,
            timeout_graceful_shutdown=3,
            timeout_keep_alive=75,  # longer than a proxy keeps an idle connection
            backlog=BACKLOG,
            ws="none",
        )
        super().__init__(config)
        self.router = router
        self.when_ready = when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._listener = (sockets or [])[0]
        self._address = self._listener.getsockname()[:2]
        tune_python()
        self.when_ready()

    async def on_tick(self, counter: int) -> bool:
        if self._listener.fileno() == -1:
            await self._listen_again()
        # A process whose parent was killed must not keep the port from the next server.
        parent = multiprocessing.parent_process()
        return await super().on_tick(counter) or (parent is not None and not parent.is_alive())

    async def _listen_again(self) -> None:
        """On Windows, asyncio closes the listening socket if a client drops while being accepted.

        See https://github.com/python/cpython/issues/93821.
        """
        with suppress(CommandError):  # the port is not free yet, so try at the next tick
            self._listener = listen(*self._address)
            protocol = partial(BoundedProtocol, self.config, self.server_state, self.lifespan.state)
            loop = asyncio.get_running_loop()
            self.servers = [
                await loop.create_server(protocol, sock=self._listener, backlog=BACKLOG)
            ]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and a stream never would.
        self.router.streams.hub.close()
        await super().shutdown(sockets)


def serve(listener: socket.socket, *, when_ready: Callable[[], None]) -> None:
    Listening.host = listener.getsockname()[0]
    Server(Router(), when_ready).run([listener])
