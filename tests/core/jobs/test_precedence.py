"""Work that can wait gives way to hands, but never for long."""

import threading
from types import SimpleNamespace

import pytest

from core.jobs import precedence
from core.jobs.precedence import Precedence

PATIENCE = 30


def giving_way(hands):
    longest = precedence.LONGEST_WAIT_SECONDS
    thread = threading.Thread(target=hands.give_way, args=[longest], daemon=True)
    thread.start()
    return thread


def gets_on(thread, seconds=PATIENCE):
    thread.join(seconds)
    return not thread.is_alive()


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(precedence, "time", clock)
    return clock


@pytest.fixture
def hands(monkeypatch, clock):
    monkeypatch.setattr(precedence, "LONGEST_WAIT_SECONDS", 1000)
    return Precedence()


def test_nothing_waits_while_there_is_no_hand(hands):
    assert gets_on(giving_way(hands))


def test_other_work_waits_until_the_last_hand_is_answered(hands):
    with hands.taken():
        with hands.taken():
            other = giving_way(hands)
        assert not gets_on(other, 0.05)
    assert gets_on(other)


def test_a_hand_that_fails_holds_nothing_up(hands):
    with pytest.raises(LookupError), hands.taken():
        raise LookupError
    assert gets_on(giving_way(hands))


def test_a_hand_that_is_stuck_holds_nothing_up(hands, clock):
    with hands.taken():
        clock.now += 1000
        assert gets_on(giving_way(hands))


def test_hands_without_end_cannot_starve_other_work(clock):
    hands = Precedence()
    with hands.taken():
        assert gets_on(giving_way(hands))
