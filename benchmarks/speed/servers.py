"""The processes under test, on scratch data that is removed afterwards."""

import asyncio
import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

import httpx
import psycopg

from benchmarks.speed.client import Client
from tests.deployment.services import Redis
from tests.servers import ROOT, Server, eventually

DATABASE_FILE = "kaboot.sqlite3"


class Mode(StrEnum):
    LAPTOP = "laptop"
    SERVER = "server"


@dataclass(frozen=True)
class Run:
    mode: Mode
    release: Path
    """A checkout to compare with. It runs on this one's Python and libraries."""
    quick: bool = False

    @property
    def checkouts(self) -> tuple[Path, Path]:
        return ROOT, self.release


@dataclass
class Footprint:
    megabytes: float
    threads: int
    connections: int


class Running(Server):
    """`kaboot serve`, or with `program` another way to start a server."""

    program: tuple[str, ...] = ("config",)

    def spawn(self, *arguments: str) -> subprocess.Popen[bytes]:
        with self.log.open("a") as log:
            command = [sys.executable, "-m", *self.program, *arguments]
            process = subprocess.Popen(
                command, cwd=self.env["PYTHONPATH"], env=self.env, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def client(self) -> Client:
        return Client(self.port)

    def token(self) -> str:
        return self.command("token", "organiser").strip()

    def command(self, *arguments: str) -> str:
        command = [sys.executable, "-m", "config", *arguments]
        return subprocess.check_output(command, cwd=self.env["PYTHONPATH"], env=self.env, text=True)

    async def settle(self) -> None:
        """Wait for the tables to catch up, so that their work falls in nobody else's turn."""
        with self.sql() as database:
            stale = "SELECT 1 FROM scoring_snapshot WHERE computed < wanted"
            while database.execute(stale).fetchall():
                await asyncio.sleep(0.02)

    @contextmanager
    def sql(self) -> Iterator[Any]:
        if self.database:
            with psycopg.connect(self.env["DATABASE_URL"], autocommit=True) as connection:
                yield connection
        else:
            file = self.folder / DATABASE_FILE
            with closing(sqlite3.connect(file, isolation_level=None)) as database:
                yield database

    def complaints(self) -> list[str]:
        lines = self.log.read_text().splitlines()
        return [line for line in lines if any(w in line for w in ("ERROR", "WARNING", "Traceback"))]

    def footprint(self) -> Footprint:
        """Of the web processes, from Linux's /proc. The memory is the most that they have held."""
        megabytes, threads, files = 0.0, 0, 0
        for folder in _family(self.process.pid):
            lines = (folder / "status").read_text().splitlines()
            status = dict(line.split(":", 1) for line in lines)
            megabytes += int(status["VmHWM"].split()[0]) * 1024 / 1e6
            threads += int(status["Threads"])
            files += sum(os.path.realpath(f).endswith(".sqlite3") for f in folder.glob("fd/*"))
        return Footprint(megabytes, threads, self._backends() if self.database else files)

    def cpu_seconds(self) -> float:
        """Of the web processes and workers, without PostgreSQL and Redis."""
        folders = [folder for process in self.processes for folder in _family(process.pid)]
        stats = [(folder / "stat").read_text().rpartition(")")[2].split() for folder in folders]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    def _backends(self) -> int:
        others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        with self.sql() as database:
            return int(database.execute(others).fetchone()[0])


class _Bare(Running):
    program = ("django",)

    def _is_ready(self) -> bool:
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return bool(self.http.get("/").is_success)
        return False


class _Broadcast(_Bare):
    program = ("benchmarks.speed.bare.broadcast",)

    def start(self) -> None:
        self.process = self.spawn(str(self.port))
        eventually(self._is_ready)


@contextmanager
def side_by_side(run: Run) -> Iterator[list[Running]]:
    """This checkout's server, and the release's."""
    with ExitStack() as stack:
        yield [stack.enter_context(kaboot(run.mode, checkout)) for checkout in run.checkouts]


@contextmanager
def kaboot(
    mode: Mode, checkout: Path = ROOT, *, web_processes: int = 1, without: str = ""
) -> Iterator[Running]:
    class Lacking(Running):
        program = ("benchmarks.speed.without", without)

    kind = Lacking if without else Running
    processes = ("--workers", str(web_processes))
    with _running(kind, mode, *processes, PYTHONPATH=str(checkout)) as server:
        if mode == Mode.SERVER:
            for _ in range(2):
                server.spawn("worker")
        yield server
        assert not server.complaints(), server.log.read_text()


@contextmanager
def bare_django(mode: Mode) -> Iterator[Running]:
    with _running(_Bare, mode, DJANGO_SETTINGS_MODULE="benchmarks.speed.bare.settings") as server:
        yield server


@contextmanager
def bare_broadcast() -> Iterator[Running]:
    with _running(_Broadcast, Mode.LAPTOP) as server:
        yield server


@contextmanager
def _running(kind: type[Running], mode: Mode, *arguments: str, **env: str) -> Iterator[Running]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kaboot-speed-")))
        env.setdefault("PYTHONPATH", str(ROOT))
        if mode == Mode.SERVER:
            env |= {"REDIS_URL": stack.enter_context(Redis()).url}
        else:
            env |= {"REDIS_URL": "", "DATABASE_URL": ""}
            (folder / DATABASE_FILE).write_bytes(_empty_database(env["PYTHONPATH"]))
        yield stack.enter_context(kind(folder, *arguments, KABOOT_RATE_LIMITS="on", **env))


@cache
def _empty_database(checkout: str) -> bytes:
    """Migrating takes longer than many a measurement, so it is done once for each checkout."""
    with tempfile.TemporaryDirectory(prefix="kaboot-speed-") as folder:
        env = {**os.environ, "KABOOT_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        command = [sys.executable, "manage.py", "migrate", "--verbosity", "0"]
        subprocess.run(command, cwd=checkout, env=env | {"PYTHONPATH": checkout}, check=True)
        return (Path(folder) / DATABASE_FILE).read_bytes()


def _family(pid: int) -> list[Path]:
    folder = Path(f"/proc/{pid}")
    children = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                children.append(stat.parent)
    return [folder, *children]
