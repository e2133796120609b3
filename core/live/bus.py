"""Saying that something has changed, to listeners in this process and relays to the others."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from django.db import transaction


@dataclass(frozen=True)
class Event:
    """One server-sent event: the present state of something, with its revision as the id."""

    id: int
    data: str

    @classmethod
    def of_json(cls, revision: int, state: object) -> Self:
        return cls(revision, json.dumps(state, separators=(",", ":")))

    def encode(self) -> bytes:
        lines = filter(None, map(str.strip, self.data.replace("\r", "\n").split("\n")))
        data = "".join([f"data: {line}\n" for line in lines])
        return f"id: {self.id}\n{data}\n".encode()


@dataclass(frozen=True)
class Notice:
    topic: str
    event: Event | None = None
    """The new state, where the writer has it at hand. Otherwise the hub renders it."""
    close: bool = False
    """End the topic's streams, so that each viewer's access is checked again."""


EVERYTHING = "*"
"""The topic when notices may have been missed: anything may have changed, access included."""

listeners: list[Callable[[Notice], None]] = []
"""They hear every process's notices, on any thread, and must not block."""
relays: list[Callable[[Notice], None]] = []
"""They hear this process's notices, and pass them to the others."""
audiences: list[Callable[[str], bool]] = []
"""Each says whether anyone may want a topic's events. If none does, they are not worked out."""


def publish(topic: str, event: Callable[[], Event] | None = None) -> None:
    """Tell the topic's viewers, once the present transaction has committed."""

    def tell() -> None:
        wanted = event and any(wants(topic) for wants in audiences)
        _send(Notice(topic, event() if event and wanted else None))

    transaction.on_commit(tell, robust=True)


def close_streams(topic: str) -> None:
    """End the topic's streams after the commit. Viewers reconnect, and are checked again."""
    transaction.on_commit(lambda: _send(Notice(topic, close=True)), robust=True)


def deliver(notice: Notice) -> None:
    for listener in listeners:
        listener(notice)


def _send(notice: Notice) -> None:
    deliver(notice)
    for relay in relays:
        relay(notice)
