"""What has come in at the door."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from tournaments.models import Entry, Tournament


@dataclass(frozen=True, slots=True)
class Takings:
    """`paid` and `unpaid` count entries. Only those who have a place, or await a partner, owe."""

    paid: int
    unpaid: int
    collected: Decimal
    owed: Decimal


def takings_of(tournament: Tournament, entries: Iterable[Entry]) -> Takings:
    """At the present fee, of which someone who came alone pays half."""
    entries = list(entries)
    owing = [entry for entry in entries if entry.owes]
    return Takings(
        paid=sum(entry.paid for entry in entries),
        unpaid=len(owing),
        collected=tournament.share * sum(entry.shares_paid for entry in entries),
        owed=sum((entry.owes for entry in owing), Decimal(0)),
    )
