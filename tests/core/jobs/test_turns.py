"""A club with hours of ratings to compute keeps no other club waiting."""

import threading
from queue import Queue

import pytest

from core.jobs import snapshots, tasks
from core.jobs.turns import Turns
from tests.servers import PATIENCE
from tests.tournaments.events import make_night
from tournaments.computed import STANDINGS


class Work:
    """Each item runs until it is let go."""

    def __init__(self):
        self.begun = Queue()
        self.ends = {item: threading.Event() for item in range(100)}

    def __call__(self, item):
        self.begun.put(item)
        self.ends[item].wait(PATIENCE)
        if item == 13:
            raise ValueError("a faulty table")

    def next(self, *, after=None):
        if after is not None:
            self.ends[after].set()
        return self.begun.get(timeout=PATIENCE)


@pytest.fixture
def work():
    yield (work := Work())
    for end in work.ends.values():
        end.set()


def test_a_club_takes_one_thread_however_much_it_has_to_do(work):
    turns = Turns(work, threads=2)
    for owner, item in [(1, 10), (1, 11), (1, 12), (2, 20)]:
        turns.add(owner, item)
    assert {work.next(), work.next()} == {10, 20}


def test_clubs_take_turns_and_a_task_that_comes_twice_waits_once(work):
    turns = Turns(work, threads=1)
    for owner, item in [(1, 10), (1, 11), (1, 11), (1, 12), (2, 20), (3, 30), (2, 21)]:
        turns.add(owner, item)
    order = [work.next()]
    for _ in range(5):
        order.append(work.next(after=order[-1]))
    assert order == [10, 20, 30, 11, 21, 12]


def test_a_failure_does_not_stop_the_line(work):
    turns = Turns(work, threads=1)
    turns.add(1, 13)
    turns.add(1, 14)
    assert work.next(after=work.next()) == 14


def test_standings_are_computed_while_ratings_are_still_running(club, work, monkeypatch):
    monkeypatch.setattr(tasks, "_turns", Turns(lambda pk: work(1), threads=1))
    night = make_night(club, "swiss", 4).pair()
    night.finish(night.tables[0])
    tasks.refresh_snapshot(snapshots.stale_snapshots().get(kind="ratings").pk)
    assert work.next() == 1
    tasks.refresh_snapshot(STANDINGS.read(night.tournament.pk).pk)
    assert STANDINGS.read(night.tournament.pk).current
