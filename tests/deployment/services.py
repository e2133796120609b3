"""A PostgreSQL and a Redis of the tests' own, which they may stop, flush and restart."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import psycopg
import pytest
import redis

from tests.servers import PATIENCE, eventually, free_port, kaboot


class Postgres:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = shutil.which("initdb") or (debian and debian[-1])
        if not initdb:
            pytest.skip("This needs PostgreSQL's initdb (on Debian: apt install postgresql)")
        self.programs = Path(initdb).resolve().parent
        self.port = free_port()
        # PostgreSQL will not run as root, and nobody else can enter pytest's own folders.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = tempfile.mkdtemp(prefix="kaboot-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._run("initdb", "--no-sync", "-A", "trust", "-U", "kaboot", "-E", "UTF8", "--no-locale")
        self.start()
        return self

    def __exit__(self, *error):
        with suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self):
        """As a crash would: no checkpoint, and no goodbye to its clients."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def new_database(self, options=""):
        address, name = f"postgres://kaboot@127.0.0.1:{self.port}", f"kaboot_{uuid.uuid4().hex[:8]}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{address}/{name}"

    def migrated_database(self):
        return self.new_database(f"TEMPLATE {self._template}")

    @cached_property
    def _template(self):
        url = self.new_database()
        with tempfile.TemporaryDirectory() as folder:
            kaboot(folder, "manage", "migrate", DATABASE_URL=url).check_returncode()
        return url.rpartition("/")[2]

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments, "-D", self.folder]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


class Redis:
    def __init__(self):
        self.program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not self.program:
            pytest.skip("This needs redis-server (on Debian: apt install redis-server)")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.socket = Path(tempfile.gettempdir()) / f"kaboot-redis-{self.port}.sock"
        self.client = redis.Redis.from_url(self.url)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command += ["--unixsocket", self.socket]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait(PATIENCE)
        self.socket.unlink(missing_ok=True)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()
