import itertools
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.deployment.tables import Table
from tests.servers import Server, eventually


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, tmp_path_factory):
    url = (
        "" if request.param == "sqlite" else request.getfixturevalue("postgres").migrated_database()
    )
    with Server(tmp_path_factory.mktemp(request.param), DATABASE_URL=url) as running:
        yield running


def hand_numbered(index):
    return {"side": "ab"[index % 2], "bid": 7, "tricks": 7 + index % 3}


def totals_of(hands):
    """Counted here, apart from the rules: a bid that is made scores its tricks."""
    return {side: sum(hand["tricks"] for hand in hands if hand["side"] == side) for side in "ab"}


def test_after_kill_9_every_acknowledged_hand_is_there_once(server):
    tables = [Table(server) for _ in range(4)]
    acknowledged = dict.fromkeys(tables, 0)

    def keep_scoring(table):
        with suppress(httpx.TransportError):
            for index in itertools.count():
                assert table.enter(hand_numbered(index), client_id=f"h{index}").status_code == 201
                acknowledged[table] += 1

    with ThreadPoolExecutor(len(tables)) as pool:
        writers = [pool.submit(keep_scoring, table) for table in tables]
        eventually(lambda: min(acknowledged.values()) >= 5)
        server.stop(signal.SIGKILL)
    server.start()
    for writer, (table, count) in zip(writers, acknowledged.items(), strict=True):
        writer.result()
        # The hand in flight may have landed. Its phone sends it again either way.
        assert len(table.match()["hands"]) in (count, count + 1)
        table.enter(hand_numbered(count), client_id=f"h{count}").raise_for_status()
        sent = [hand_numbered(index) for index in range(count + 1)]
        kept = table.match()["hands"]
        assert [{name: hand[name] for name in sent[0]} for hand in kept] == sent


def test_a_table_left_stale_by_a_crash_catches_up_with_no_new_write(server):
    table = Table(server)
    table.enter()
    server.stop(signal.SIGKILL)
    # A result that was committed by a process that died before it could queue anything.
    script = (
        "import os; from clubs.access import Actor; from scoring.protocols import Write;"
        "from scoring.services import end_match; from core.jobs.snapshots import stale_snapshots;"
        f"end_match(match_id={table.id!r}, write=Write(Actor(site_admin=True)));"
        "os._exit(0 if stale_snapshots().exists() else 1)"
    )
    assert server.kaboot("manage", "shell", "-c", script).returncode == 0
    server.start()
    assert table.winners() == {"Rami", "Omar"}


def test_a_large_club_whose_deletion_is_killed_stays_gone_and_is_erased(server):
    def left():
        script = "print(Player.objects.filter(name='Ziad').count())"
        return int(server.kaboot("manage", "shell", "--verbosity", "0", "-c", script).stdout)

    table, other = Table(server), Table(server)
    # The process dies between two of the steps.
    script = f"""
import os
from clubs.access import Actor
from clubs.models import Club, Player
from clubs.services.clubs import delete_club
from core.jobs import snapshots, steps
club = Club.objects.get(slug={table.club!r})
Player.objects.bulk_create(Player(club=club, name="Ziad", name_key=n) for n in range(1, 1201))
delete_club(club=club, by=Actor(site_admin=True))
steps.hands_first.give_way = lambda: Player.objects.filter(club=club).count() < 1200 and os._exit(9)
snapshots.refresh(snapshots.stale_snapshots().get(kind="erasing").pk)
"""
    server.stop(signal.SIGKILL)
    assert server.kaboot("manage", "shell", "-c", script).returncode == 9
    assert 0 < left() < 1200
    server.start()
    assert server.api("GET", f"clubs/{table.club}/", None, table.key).status_code == 404
    eventually(lambda: left() == 0)
    assert other.enter().status_code == 201


@pytest.mark.parametrize("matches", [1, 32])
def test_32_writers_lose_and_double_nothing(server, matches):
    tables = [Table(server) for _ in range(matches)]

    def write(writer):
        table, statuses = tables[writer % matches], []
        for index in range(3):
            for _again in range(2):
                answer = table.enter(hand_numbered(writer + index), client_id=f"{writer}-{index}")
                statuses.append(answer.status_code)
        return statuses

    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(write, range(32))) == [[201, 200] * 3] * 32
    for place, table in enumerate(tables):
        sent = [hand_numbered(w + index) for w in range(place, 32, matches) for index in range(3)]
        match = table.match()
        assert [hand["number"] for hand in match["hands"]] == list(range(1, len(sent) + 1))
        assert match["totals"] == totals_of(sent) == totals_of(match["hands"])
        assert match["revision"] == 1 + len(sent)


def test_32_phones_entering_the_same_hand_make_one(server):
    table = Table(server)
    with ThreadPoolExecutor(32) as pool:
        statuses = pool.map(lambda _: table.enter(number=1).status_code, range(32))
    assert sorted(statuses) == [200] * 31 + [201]
    assert len(table.match()["hands"]) == 1
