import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import quote

import pytest

from tests.deployment.tables import Table
from tests.servers import ROOT, Server, free_port, kaboot


def test_ctrl_c_ends_every_stream_rather_than_waiting_for_it(laptop):
    table = Table(laptop)
    with ExitStack() as stack:
        viewers = [stack.enter_context(laptop.events(table.stream)) for _ in range(20)]
        assert [next(events)[0] for events in viewers] == [1] * 20
        assert laptop.stop(signal.SIGINT) == 0
        # A stream that had been cut off at a timeout would raise here, instead of ending.
        assert [list(events) for events in viewers] == [[]] * 20
    log = laptop.log.read_text()
    assert f"Kaboot is ready at {laptop.url}/" in log
    assert "ERROR" not in log
    assert "Traceback" not in log


def test_a_busy_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = kaboot(tmp_path, "serve", "--host", "127.0.0.1", "--port", port)
    assert result.returncode == 1
    assert f"Port {port} is already in use" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="./run is a shell script")
def test_an_old_python_gets_a_plain_message(tmp_path):
    (tmp_path / "run").write_text((ROOT / "run").read_text())
    programs = {"python3": '[ "$1" = --version ] && echo Python 3.8.10', "dirname": "echo ."}
    for name, script in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    result = subprocess.run(
        ["/bin/sh", "run"], cwd=tmp_path, env={"PATH": str(tmp_path)}, capture_output=True
    )
    assert result.returncode == 1
    assert b"needs Python 3.11 or newer, and found Python 3.8.10" in result.stderr


def test_so_does_an_old_python_on_windows():
    script = "import sys, bootstrap; sys.version_info = (3, 8, 10); bootstrap.main([])"
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert result.stderr.startswith(b"Kaboot needs Python 3.11 or newer")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_processes_that_start_together_migrate_once(tmp_path, request, database):
    on_sqlite = database == "sqlite"
    url = "" if on_sqlite else request.getfixturevalue("postgres").new_database()

    def start(name):
        # With PostgreSQL each has its own folder, as it would on another machine.
        return kaboot(tmp_path if on_sqlite else tmp_path / name, "token", name, DATABASE_URL=url)

    with ThreadPoolExecutor() as pool:
        results = list(pool.map(start, ["rami", "lina", "omar"]))
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 3


def test_the_secret_key_is_made_once_and_kept_private(laptop):
    file = laptop.folder / "secret_key"
    key = file.read_text()
    assert laptop.kaboot("token", "rami").returncode == 0
    assert file.read_text() == key
    assert len(key) >= 50
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600


def test_token_prints_a_working_token_and_nothing_else(server):
    result = server.kaboot("token", "token-holder")
    (token,) = result.stdout.splitlines()
    assert result.stderr == ""
    assert server.api("GET", "account/", None, token).json()["username"] == "token-holder"


@pytest.mark.parametrize(
    ("arguments", "environment", "reason"),
    [
        (["serve", "--workers", "2"], {}, "PostgreSQL (set DATABASE_URL)"),
        (["serve", "--workers", "2"], {"DATABASE_URL": "postgres://127.0.0.1:{}/x"}, "REDIS_URL"),
        (["worker"], {}, "A separate worker needs Redis"),
        (["token", "rami"], {"DATABASE_URL": "postgres://127.0.0.1:{}/x"}, "use the database"),
        (["serve"], {"DATABASE_URL": "mysql://127.0.0.1:{}/x"}, "DATABASE_URL must look like"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(tmp_path, arguments, environment, reason):
    environment = {name: value.format(free_port()) for name, value in environment.items()}
    result = kaboot(tmp_path, *arguments, **environment)
    assert result.returncode == 1
    assert reason in result.stderr
    assert "Traceback" not in result.stderr


def test_windows_on_arm_is_told_which_python_to_use():
    script = "import bootstrap; bootstrap.sysconfig.get_platform = lambda: 'win-arm64';"
    command = [sys.executable, "-c", f"{script} bootstrap.main([])"]
    assert b"(x64)" in subprocess.run(command, cwd=ROOT, capture_output=True).stderr


def test_an_old_sqlite_is_refused_at_the_start(tmp_path):
    script = (
        "import sqlite3; sqlite3.sqlite_version = '3.34.1'; sqlite3.sqlite_version_info = (3, 34);"
        "from config.cli import main; main(['token', 'rami'])"
    )
    environment = {**os.environ, "KABOOT_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert "needs SQLite 3.35 or newer, and this Python has 3.34.1" in result.stderr


def test_a_database_that_cannot_hold_arabic_is_refused_at_the_start(tmp_path, postgres):
    url = postgres.new_database("ENCODING LATIN1 TEMPLATE template0")
    result = kaboot(tmp_path, "token", "rami", DATABASE_URL=url)
    assert result.returncode == 1
    assert "encoded in LATIN1, and Kaboot needs UTF8" in result.stderr


def test_server_mode_runs_over_sockets(tmp_path, postgres, redis):
    name = postgres.migrated_database().rpartition("/")[2]
    environment = {
        "DATABASE_URL": f"postgres://kaboot@{quote(postgres.folder, '')}:{postgres.port}/{name}",
        "REDIS_URL": f"unix://{redis.socket}?db=2&socket_timeout=4",
    }
    with Server(tmp_path, **environment) as server:
        server.spawn("worker")
        table = Table(server)
        table.enter()
        table.finish()
        assert table.winners() == {"Rami", "Omar"}
    assert list(redis.client.info("keyspace")) == ["db2"]
