"""Celery's tasks may be lost, late or doubled, and the tables must come out right anyway."""

from types import SimpleNamespace

import pytest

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
