from core.live.bus import Notice
from core.live.relays import base
from core.live.relays.base import MISSED, Relay


class Flaky(Relay):
    def __init__(self):
        super().__init__()
        self._unstarted.acquire()  # no thread: the test does the flushing
        self.working = True
        self.sent = []

    def transmit(self, notices):
        self.sent += notices if self.working else []
        return self.working

    def listen(self, stopping, viewers):
        raise NotImplementedError


def test_notices_that_could_not_be_sent_are_made_up_for_once():
    relay = Flaky()
    relay.working = False
    relay.send(Notice("match:1"))
    assert not relay.flush()
    relay.working = True
    assert [relay.flush(), relay.flush()] == [True, True]
    assert relay.sent == [MISSED]


def test_a_backlog_is_bounded(monkeypatch):
    monkeypatch.setattr(base, "MOST_WAITING", 2)
    relay = Flaky()
    for number in range(5):
        relay.send(Notice(f"match:{number}"))
    relay.flush()
    assert relay.sent == [Notice("match:0"), Notice("match:1"), MISSED]
