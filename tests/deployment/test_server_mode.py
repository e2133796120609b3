"""Two web servers and a worker, sharing a PostgreSQL and a Redis that the tests then break."""

import os
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.deployment.tables import Table, until
from tests.servers import Server, eventually


@pytest.fixture(scope="module")
def environment(postgres, redis):
    return {
        "DATABASE_URL": postgres.migrated_database(),
        "REDIS_URL": redis.url,
        "KABOOT_SECRET_KEY": "the same on every machine",
        "KABOOT_RATE_LIMITS": "on",
    }


@pytest.fixture(scope="module")
def one(tmp_path_factory, environment):
    with Server(tmp_path_factory.mktemp("one"), **environment) as running:
        running.worker = running.spawn("worker")
        yield running


@pytest.fixture(scope="module")
def other(tmp_path_factory, environment):
    with Server(tmp_path_factory.mktemp("other"), **environment) as running:
        yield running


def health(server):
    return server.http.get("/healthz").json()


def guess_password(server, username):
    return server.api("POST", "sign-in/", {"username": username, "password": "a guess"})


def test_a_hand_and_its_table_reach_viewers_on_another_process(one, other):
    table = Table(one)
    with other.events(table.stream) as match, other.events(f"/live/clubs/{table.club}/") as club:
        next(match)
        eventually(lambda: health(one)["viewers"] == 2)
        table.enter()
        assert next(match)[1]["totals"] == {"a": 8, "b": 0}
        table.finish()
        night = until(club, lambda state: state["night"]["rows"])["night"]
    assert [row["name"] for row in night["rows"] if row["won"]] == ["Rami", "Omar"]


def test_rate_limits_are_shared(one, other):
    statuses = [guess_password(server, "rami").status_code for server in [one, other] * 6]
    assert 429 not in statuses[:10]
    assert statuses[10:] == [429, 429]


def test_a_worker_killed_in_mid_task_loses_nothing(one, environment):
    one.worker.terminate()
    assert one.worker.wait() == 0
    table = Table(one)
    table.enter()
    table.finish()
    eventually(lambda: health(one)["queue_lag_seconds"] > 0)
    with psycopg.connect(environment["DATABASE_URL"]) as obstacle:
        obstacle.execute("SELECT 1 FROM scoring_snapshot FOR UPDATE")
        doomed = one.spawn("worker")
        eventually(lambda: obstacle.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        doomed.kill()
        doomed.wait()
    assert table.night()["current"] is False
    one.worker = one.spawn("worker")
    assert table.winners() == {"Rami", "Omar"}
    eventually(lambda: health(one)["stale_tables"] == 0)


def test_scoring_and_watching_go_on_without_redis_and_the_tables_follow(one, other, redis):
    owner = one.kaboot("token", "owner").stdout.strip()
    slug = one.api("POST", "clubs/", {"name": "Closing Doors"}, owner).json()["slug"]
    table, closing = Table(one), Table(one, owner, club=slug)
    with other.events(table.stream) as events, other.events(closing.stream) as stranger:
        next(events), next(stranger)
        redis.stop()
        try:
            assert table.enter().status_code == 201
            assert next(events)[1]["totals"] == {"a": 8, "b": 0}
            one.api("PATCH", f"clubs/{slug}/", {"visibility": "private"}, owner)
            assert list(stranger) == []
            table.finish()
            Table(one)
            assert [guess_password(one, "lina").status_code for _ in range(11)][-1] == 429
            assert (health(one)["status"], health(one)["redis"]) == ("degraded", "down")
            assert table.night()["current"] is False
        finally:
            redis.start()
    assert table.winners() == {"Rami", "Omar"}
    eventually(lambda: health(one)["status"] == health(other)["status"] == "ok")


def test_a_frozen_redis_holds_up_no_hand(one, redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        table = Table(one)
        assert [table.enter().status_code for _ in range(20)] == [201] * 20
        table.finish()
    finally:
        redis.process.send_signal(signal.SIGCONT)
    assert table.winners() == {"Rami", "Omar"}


def test_tasks_lost_in_a_flush_are_queued_again(one, other, redis):
    table = Table(one)
    table.enter()
    one.worker.terminate()
    one.worker.wait()
    table.finish()
    eventually(lambda: health(one)["stale_tables"] and health(other)["stale_tables"])
    eventually(lambda: redis.client.keys("*:celery"))
    redis.client.flushall()
    one.worker = one.spawn("worker")
    assert table.winners() == {"Rami", "Omar"}


def test_without_postgresql_all_is_a_clear_503_and_then_it_recovers(one, other, postgres):
    table = Table(one)
    table.enter()
    with other.events(table.stream) as events:
        next(events)
        postgres.stop()
        try:
            signed_in = {"Cookie": f"sessionid={'a' * 32}"}
            for answer in (
                table.enter(client_id="kept-on-the-phone"),
                one.http.get(f"/m/{table.id}/"),
                one.http.get("/no-such-page/", headers=signed_in),
                one.http.get(table.stream),
            ):
                assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
                assert "cannot reach its database" in answer.text
            assert one.http.get("/healthz").status_code == 503
        finally:
            postgres.start()
        eventually(lambda: table.enter(client_id="kept-on-the-phone").is_success)
    assert len(table.match()["hands"]) == 2
    with other.events(table.stream) as events:
        assert next(events)[1]["totals"] == {"a": 16, "b": 0}
    table.finish()
    assert table.winners() == {"Rami", "Omar"}


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="This needs Linux's /proc")
def test_several_processes_share_a_port_and_one_that_dies_is_replaced(tmp_path, environment):
    def web_processes():
        pid = pair.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        with suppress(FileNotFoundError):
            return {
                int(c) for c in children if "spawn_main" in Path(f"/proc/{c}/cmdline").read_text()
            }
        return set()

    with Server(tmp_path, "--workers", "2", **environment) as pair, ExitStack() as stack:
        eventually(lambda: "Kaboot is ready" in pair.log.read_text())
        victim, _survivor = web_processes()
        os.kill(victim, signal.SIGKILL)
        eventually(lambda: len(web_processes() - {victim}) == 2)
        with suppress(httpx.TransportError):
            pair.http.get("/healthz")  # the idle connection may have been the victim's

        table = Table(pair)
        viewers = [stack.enter_context(pair.events(table.stream)) for _ in range(10)]
        assert [next(events)[0] for events in viewers] == [1] * 10
        table.enter()
        assert [next(events)[0] for events in viewers] == [2] * 10
        assert pair.stop(signal.SIGINT) == 0
        assert [list(events) for events in viewers] == [[]] * 10
