import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from tests.rankings.history import ROW, file_of
from tests.servers import Server, eventually

RESULTS = 6000


class Group:
    """One match, on a laptop of its own."""

    def __init__(self, server):
        self.server = server
        match = server.api("POST", "matches/", {"game": "tarneeb", "players": list("ABCD")}).json()
        self.path, self.key = f"clubs/{match['club']}/", match["host_key"]

    def count(self, table):
        with closing(sqlite3.connect(self.server.folder / "kaboot.sqlite3")) as database:
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    def call(self, method, path):
        return self.server.api(method, self.path + path, None, self.key)

    def listed(self, *kinds):
        return [len(self.call("GET", f"{kind}/").json()["results"]) for kind in kinds]

    def send_results(self):
        return self.server.http.post(
            f"/api/v1/{self.path}results/import/?game=tarneeb",
            content=file_of(*[ROW] * RESULTS),
            headers={"Authorization": f"Bearer {self.key}"},
        )


@pytest.fixture
def group(tmp_path):
    with Server(tmp_path, DATABASE_URL="") as server:
        yield Group(server)


def test_an_import_killed_between_its_steps_leaves_nothing(group):
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(group.send_results)
        eventually(lambda: group.count("scoring_match") > 1)
        group.server.stop(signal.SIGKILL)
        with pytest.raises(httpx.TransportError):
            importing.result()
    assert 1 < group.count("scoring_match") <= RESULTS + 1

    group.server.start()
    assert group.listed("matches", "players", "teams") == [1, 4, 2]
    eventually(lambda: group.count("clubs_club") == 1)
    assert (group.count("scoring_match"), group.count("clubs_player")) == (1, 4)


def test_an_undo_that_is_killed_while_its_rows_are_erased_is_finished_at_the_next_start(group):
    upload = group.send_results().json()["import"]
    assert group.call("DELETE", f"results/imports/{upload}/").is_success
    group.server.stop(signal.SIGKILL)
    assert group.count("scoring_match") > 1

    group.server.start()
    assert group.listed("matches", "players", "teams") == [1, 4, 2]
    eventually(lambda: group.count("clubs_club") == 1)
    assert (group.count("scoring_match"), group.count("clubs_player")) == (1, 4)
