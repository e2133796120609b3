"""A merge arrives while a match is being scored. Under PostgreSQL each once held what the other
wanted. Under SQLite, which has one writer at a time, the same outcome is checked."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from clubs.services.lineups import player_named
from clubs.services.merges import merge_players
from core.db.transactions import writing
from scoring import services as scoring
from scoring.models import Match
from scoring.protocols import Write
from scoring.rules import HandFacts
from tests.servers import eventually
from tests.tournaments.events import DESK, make_night
from tournaments import services

pytestmark = pytest.mark.django_db(transaction=True)


def merge_midway(club, drop, begin, finish):
    """`finish` runs in the transaction that `begin` opened, once the merge is waiting for it."""
    ids = {"keep_id": player_named(club, "Kept").pk, "drop_id": player_named(club, drop).pk}

    def merge():
        try:
            return merge_players(club=club, by=DESK, **ids)
        finally:
            connection.close()

    def it_waits():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks "
                "WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as pool:
        with writing():
            begin()
            merging = pool.submit(merge)
            if connection.vendor == "postgresql":
                eventually(it_waits)
            finish()
        return merging.result()


def test_a_merge_while_the_desk_enters_the_players_result(club):
    night = make_night(club, size=2).pair()
    kept = merge_midway(
        club,
        "North 1",
        begin=lambda: services.announce(tournament=night.tournament, text="Tea", by=DESK),
        finish=lambda: night.finish(night.tables[0]),
    )
    match = Match.objects.get()
    assert (match.status, kept in match.players) == ("finished", True)


def test_a_merge_while_a_table_seats_the_player_for_its_rematch(club):
    details = scoring.Details(players=["Ramy", "Lina", "Omar", "Dana"])
    first = scoring.start_match(game="tarneeb", details=details, by=DESK, club=club).match
    at = {"match_id": first.public_id, "write": Write(DESK)}

    def play_on():
        scoring.end_match(**at)
        scoring.start_rematch(kind=scoring.Rematch.SAME, **at)

    hand = HandFacts(side="a", bid=7, tricks=8)
    kept = merge_midway(club, "Ramy", lambda: scoring.record_hand(hand=hand, **at), play_on)
    assert [match.seat0 for match in Match.objects.all()] == [kept, kept]
