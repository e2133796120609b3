"""Several web processes on one port. uvicorn's own supervisor could not end our streams first."""

import logging
import multiprocessing
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import django
from django.core.management import CommandError

logger = logging.getLogger(__name__)

WATCH_SECONDS = 0.5
STOP_SECONDS = 8


def serve_in_processes(
    listener: socket.socket, count: int, *, when_ready: Callable[[], None]
) -> None:
    """Serve until told to stop, replacing any process that dies."""
    stopping = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    context = multiprocessing.get_context("spawn")
    reports, ready = context.Pipe(duplex=False)

    def start() -> BaseProcess:
        process = context.Process(target=_serve, args=(listener, ready), name="kaboot-web")
        process.start()
        return process

    processes = [start() for _ in range(count)]
    starting = count
    try:
        while not stopping.is_set():
            if wait([reports], WATCH_SECONDS) and reports.recv() and starting:
                starting -= 1
                if not starting:
                    when_ready()
            for index, process in enumerate(processes):
                if process.is_alive() or stopping.is_set():
                    continue
                if starting:
                    raise CommandError("A web process could not start. Its error is above.")
                logger.error("Replacing web process %s (exit %s)", process.pid, process.exitcode)
                processes[index] = start()
    finally:
        _stop(processes)


def _stop(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(STOP_SECONDS)
        process.kill()


def _serve(listener: socket.socket, ready: Connection) -> None:
    with suppress(KeyboardInterrupt):
        django.setup()
        from config.serving.server import serve  # it needs the models, so not before the setup

        serve(listener, when_ready=lambda: ready.send(True))
