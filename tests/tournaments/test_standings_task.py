"""A lost task, a late task and a burst of results all end in the right table."""

import pytest

from core.jobs import snapshots
from core.jobs.sweep import GIVEN_UP_IN_A_QUEUE_SECONDS, Sweep
from core.jobs.tasks import refresh_snapshot
from tests.tournaments.events import make_night
from tournaments import computed, selectors


@pytest.fixture
def night(club):
    return make_night(club, "swiss", 8).pair().catch_up()


def stored(night):
    standings = selectors.standings_of(night.tournament, insider=True)
    return standings.current, sum(row.points for row in standings.rows)


def snapshot_id(night):
    return computed.STANDINGS.read(night.tournament.pk).pk


def test_standings_say_that_they_are_catching_up_and_a_hand_in_play_leaves_them_be(night):
    night.hand(night.tables[0])
    assert stored(night) == (True, 0)
    night.finish(night.tables[1])
    assert stored(night) == (False, 0)
    version = selectors.version_of(night.tournament)
    assert stored(night.catch_up()) == (True, 2)
    assert selectors.version_of(night.tournament) > version


def test_a_lost_task_is_queued_again(night, monkeypatch):
    night.finish(night.tables[0])
    sweep = Sweep()
    monkeypatch.setattr(refresh_snapshot, "delay", lambda pk: None)
    sweep.queue_stale(0)
    monkeypatch.setattr(refresh_snapshot, "delay", refresh_snapshot)
    sweep.queue_stale(GIVEN_UP_IN_A_QUEUE_SECONDS)
    assert stored(night) == (True, 2)


def test_a_late_task_does_not_overwrite_a_newer_table(night, monkeypatch):
    night.finish(night.tables[0])
    load = computed.load_facts

    def load_then_be_overtaken(tournament):
        facts = load(tournament)
        monkeypatch.undo()
        night.finish(night.tables[1])
        night.catch_up()
        return facts

    monkeypatch.setattr(computed, "load_facts", load_then_be_overtaken)
    snapshots.refresh(snapshot_id(night))
    assert stored(night) == (True, 4)


def test_a_burst_of_results_costs_one_recomputation(night, monkeypatch):
    night.finish_round()
    loads, load = [], computed.load_facts
    monkeypatch.setattr(computed, "load_facts", lambda each: loads.append(each) or load(each))
    for _task in range(4):
        snapshots.refresh(snapshot_id(night))
    assert (stored(night), len(loads)) == ((True, 8), 1)


def test_final_places_never_wait_for_the_worker(club):
    night = make_night(club, "knockout", 2).play()
    night.finish(night.tables[0], (0, 41))
    (finish,) = selectors.final_places(club)
    assert [placing.name for placing in finish.placings] == ["Team 2", "Team 1"]
