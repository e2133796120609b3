"""A real `kaboot serve`, on PostgreSQL when the tests themselves are."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Barrier
from urllib.parse import urlsplit

import httpx
import psycopg

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 60
# Without cached bytecode, each process that a test starts would compile Django afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=PATIENCE):
    """Poll until `check` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def at_once(*calls):
    """The statuses of requests that set off together."""
    barrier = Barrier(len(calls))

    def run(send):
        barrier.wait()
        return send().status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def kaboot(folder, *arguments, cwd=ROOT, **environment):
    """Run a command on a data folder: on SQLite, unless given a DATABASE_URL."""
    return subprocess.run(
        [sys.executable, "-m", "config", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "KABOOT_DATA_DIR": str(folder), "DATABASE_URL": "", **environment},
        capture_output=True,
        text=True,
        timeout=10 * PATIENCE,
    )


@cache
def migrated_sqlite():
    """An empty database's bytes. Migrating one for each server would take most of its start."""
    with tempfile.TemporaryDirectory() as folder:
        kaboot(folder, "manage", "migrate").check_returncode()
        return (Path(folder) / "kaboot.sqlite3").read_bytes()


class Server:
    def __init__(self, folder, *arguments, **environment):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.arguments = arguments
        self.processes = []
        self.env = {**os.environ, "KABOOT_DATA_DIR": str(folder), "KABOOT_RATE_LIMITS": "off"}
        self.database = None
        if (
            os.environ.get("DATABASE_URL", "").startswith("postgres")
            and "DATABASE_URL" not in environment
        ):
            self.database = f"kaboot_test_{uuid.uuid4().hex}"
            url = urlsplit(os.environ["DATABASE_URL"])
            self.env["DATABASE_URL"] = f"{url.scheme}://{url.netloc}/{self.database}?{url.query}"
        self.env.update(environment)
        file, of_another_checkout = folder / "kaboot.sqlite3", "PYTHONPATH" in environment
        if not (self.env.get("DATABASE_URL") or file.exists() or of_another_checkout):
            file.write_bytes(migrated_sqlite())
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def __enter__(self):
        self._administer("CREATE DATABASE {}")
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(PATIENCE)
            process.kill()
        self.http.close()
        self._administer("DROP DATABASE {} WITH (FORCE)")

    def start(self):
        self.process = self.spawn(
            "serve", "--host", "127.0.0.1", "--port", str(self.port), *self.arguments
        )
        eventually(self._is_ready)

    def spawn(self, *arguments):
        """Start a command on the same data. It logs where the server does, and ends with it."""
        with self.log.open("a") as log:
            command = [sys.executable, "-m", "config", *arguments]
            process = subprocess.Popen(command, cwd=ROOT, env=self.env, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kaboot(self, *arguments):
        """Run another command on the same data."""
        return kaboot(self.folder, *arguments, **self.env)

    def api(self, method, path, body=None, credential=None):
        headers = {"Authorization": f"Bearer {credential}"} if credential else {}
        return self.http.request(method, f"/api/v1/{path}", json=body, headers=headers)

    @contextmanager
    def events(self, path, credential=None):
        """Open a stream, and yield an iterator of (id, state)."""
        headers = {"Authorization": f"Bearer {credential}"} if credential else {}
        with self.http.stream("GET", path, headers=headers) as response:
            response.raise_for_status()
            yield _events(response.iter_lines())

    def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return self.http.get("/healthz").status_code == 200

    def _administer(self, statement):
        if self.database:
            with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
                connection.execute(statement.format(self.database))


def _events(lines):
    deadline = time.monotonic() + 3 * PATIENCE  # heartbeats would keep a quiet stream open for ever
    for line in lines:
        assert time.monotonic() < deadline, "gave up waiting"
        if line.startswith("id: "):
            yield int(line.removeprefix("id: ")), json.loads(next(lines).removeprefix("data: "))
