import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from tests.rankings.history import ROW, file_of
from tests.servers import Server, eventually

RESULTS = 6000


def test_an_import_killed_between_its_steps_leaves_nothing(tmp_path):
    def count(table):
        with closing(sqlite3.connect(next(tmp_path.glob("*.sqlite3")))) as database:
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    def listed(what):
        answer = server.api("GET", f"clubs/{group['club']}/{what}/", None, group["host_key"])
        return len(answer.json()["results"])

    with Server(tmp_path, DATABASE_URL="") as server, ThreadPoolExecutor(1) as pool:
        group = server.api("POST", "matches/", {"game": "tarneeb", "players": list("ABCD")}).json()
        importing = pool.submit(
            server.http.post,
            f"/api/v1/clubs/{group['club']}/results/import/?game=tarneeb",
            content=file_of(*[ROW] * RESULTS),
            headers={"Authorization": f"Bearer {group['host_key']}"},
        )
        eventually(lambda: count("scoring_match") > 1)
        server.stop(signal.SIGKILL)
        with pytest.raises(httpx.TransportError):
            importing.result()
        assert 1 < count("scoring_match") <= RESULTS + 1

        server.start()
        assert [listed(what) for what in ("matches", "players", "teams")] == [1, 4, 2]
        eventually(lambda: count("clubs_club") == 1)
        assert (count("scoring_match"), count("clubs_player")) == (1, 4)
