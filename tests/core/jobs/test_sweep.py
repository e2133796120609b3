"""Celery's tasks may be lost, late or doubled, and the tables must come out right anyway."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connections

from config.serving.background import Background
from core.jobs import snapshots, sweep
from core.jobs.snapshots import ComputedTable
from core.jobs.tasks import refresh_snapshot


@pytest.fixture
def queue(monkeypatch):
    tasks = []
    monkeypatch.setattr(refresh_snapshot, "delay", tasks.append)
    monkeypatch.setattr(sweep, "tasks_waiting", lambda: len(tasks))
    return tasks


@pytest.fixture
def counter(club, monkeypatch):
    """A table that shows how many results there were when it was computed."""

    def compute(snapshot):
        state.computed += 1
        seen = {"results": state.results}
        while state.meanwhile:
            state.meanwhile.pop()()
        return seen

    def add_result():
        state.results += 1
        table.mark_stale(club_id=club.pk, subject=club.pk)

    table = ComputedTable("counter", compute, lambda snapshot: [])
    monkeypatch.setattr(snapshots, "computed_tables", lambda: {"counter": table})
    state = SimpleNamespace(results=0, computed=0, meanwhile=[], add_result=add_result)
    state.read = lambda: ((stored := table.read(club.pk)).data.get("results"), stored.current)
    return state


def work(queue):
    while queue:
        refresh_snapshot(queue.pop(0))


def test_a_burst_of_results_costs_one_recomputation(counter, queue):
    sweeper = sweep.Sweep()
    for _ in range(50):
        counter.add_result()
        sweeper.queue_stale(0)
    assert counter.read() == (None, False)
    work(queue)
    assert (counter.read(), counter.computed) == ((50, True), 1)


def test_a_lost_task_is_queued_again(counter, queue):
    sweeper = sweep.Sweep()
    counter.add_result()
    sweeper.queue_stale(0)
    queue.clear()
    sweeper.queue_stale(5)
    assert (queue, sweeper.lag(5)) == ([], 5)
    sweeper.queue_stale(7)
    work(queue)
    sweeper.queue_stale(8)
    assert (counter.read(), sweeper.lag(8)) == ((1, True), 0)


def test_with_no_worker_the_queue_does_not_fill_with_copies(counter, queue):
    sweeper = sweep.Sweep()
    counter.add_result()
    for second in range(0, 100, 2):
        sweeper.queue_stale(second)
    assert len(queue) == 1


def test_a_result_that_arrives_during_a_task_gets_a_task_of_its_own(counter, queue):
    counter.add_result()
    sweep.Sweep().queue_stale(0)
    counter.meanwhile.append(counter.add_result)
    refresh_snapshot(queue.pop())
    assert counter.read() == (1, False)
    work(queue)
    assert counter.read() == (2, True)


def test_a_late_task_does_not_overwrite_a_newer_table(counter):
    counter.add_result()
    pk = snapshots.stale_snapshots().get().pk
    counter.meanwhile.append(lambda: (counter.add_result(), snapshots.refresh(pk)))
    snapshots.refresh(pk)
    assert counter.read() == (2, True)


def test_other_jobs_run_once_a_second_however_often_the_sweep_wakes(settings, monkeypatch):
    runs = []
    monkeypatch.setattr(sweep, "a_job", lambda: runs.append("ran"), raising=False)
    settings.SWEEP_JOBS = ["core.jobs.sweep.a_job"]
    sweeper = sweep.Sweep()
    for now in (10, 10.1, 10.5, 11.1):
        sweeper.run_jobs(now)
    assert len(runs) == 2


def test_standings_are_queued_before_a_clubs_tables(club, queue):
    for table in reversed(snapshots.computed_tables().values()):
        table.mark_stale(club_id=club.pk, subject=club.pk)
    sweep.Sweep().queue_stale(0)
    assert snapshots.stale_snapshots().get(pk=queue[0]).kind == "standings"


def test_a_quick_table_is_queued_at_its_commit_and_a_slow_one_by_the_next_sweep(
    club, queue, django_capture_on_commit_callbacks
):
    snapshots.just_marked.clear()
    sweeper, tables = sweep.Sweep(), snapshots.computed_tables()
    with django_capture_on_commit_callbacks(execute=True):
        for kind in ("standings", "ratings", "standings"):
            tables[kind].mark_stale(club_id=club.pk, subject=1)
        sweeper.queue_marked(0)
        assert queue == []
    sweeper.queue_marked(0)
    assert queue == [tables["standings"].read(1).pk]
    sweeper.queue_stale(0)
    assert tables["ratings"].read(1).pk in queue


@pytest.fixture
def health(client, monkeypatch):
    """/healthz, with a sweep that first saw today's stale tables so many seconds ago."""

    def ask(seconds_ago):
        background = Background.__new__(Background)
        background.hub, background._sweep = SimpleNamespace(viewer_count=0), sweep.Sweep()
        background._sweep.queue_stale(time.monotonic() - seconds_ago)
        monkeypatch.setattr(Background, "running", background)
        answer = client.get("/healthz")
        return answer.status_code, answer.json()["status"], answer.json()["worker"]

    return ask


def test_health_is_degraded_once_a_table_has_waited_half_a_minute_for_a_worker(
    counter, queue, health
):
    counter.add_result()
    assert health(20) == (200, "ok", "up")
    assert health(30) == (200, "degraded", "down")
    work(queue)
    assert health(30) == (200, "ok", "up")


def test_a_worker_that_is_long_at_a_table_is_not_missing(counter, queue, health):
    counter.add_result()
    pk = snapshots.stale_snapshots().get().pk
    with ThreadPoolExecutor(1) as worker:
        claim = worker.submit(snapshots.claim, pk).result()
        assert worker.submit(claim.__enter__).result()
        while_claimed = health(120)
        worker.submit(claim.__exit__, None, None, None).result()
        worker.submit(connections.close_all).result()
    assert while_claimed == (200, "ok", "up")
