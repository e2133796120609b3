"""One slow, greedy or locked-out client keeps nobody else waiting."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from select import select

import psycopg

from tests.deployment.tables import Table
from tests.servers import PATIENCE, Server, eventually

LARGE_FILE = "/static/drf_spectacular_sidecar/redoc/bundles/redoc.standalone.js.map"


def begin(server, head, body=b""):
    """A connection that has sent this much, and reads nothing."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    client.settimeout(PATIENCE)
    client.connect(("127.0.0.1", server.port))
    with suppress(ConnectionError):
        client.sendall(f"{head}\r\nHost: 127.0.0.1\r\n\r\n".encode() + body)
    return client


def test_pages_are_served_beside_24_stalled_downloads(server):
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(begin(server, f"GET {LARGE_FILE} HTTP/1.1")) for _ in range(24)
        ]
        assert {client.recv(12) for client in stalled} == {b"HTTP/1.1 200"}
        assert "Start scoring" in server.http.get("/").text
        assert server.http.get(LARGE_FILE).json()["version"] == 3


def test_small_bodies_count_against_their_sender_and_a_hand_still_gets_in(server):
    table = Table(server)
    head = "POST /api/v1/matches/ HTTP/1.1\r\nContent-Length: 1000000"
    with ExitStack() as stack:
        unfinished = [stack.enter_context(begin(server, head, b" " * 999_000)) for _ in range(80)]
        refused = eventually(lambda: select(unfinished, [], [], 0)[0])
        assert refused[0].recv(12) == b"HTTP/1.1 503"
        assert table.enter().status_code == 201


def test_writes_that_wait_for_a_tournament_leave_the_scoring_threads_free(tmp_path, postgres):
    url = postgres.migrated_database()
    with Server(tmp_path, DATABASE_URL=url) as server, ThreadPoolExecutor(4) as phones:
        token = server.kaboot("token", "organiser").stdout.strip()

        def post(path, **body):
            return server.api("POST", path, body, token).raise_for_status().json()

        slug = post("clubs/", name="Cedars")["slug"]
        cup = post(f"clubs/{slug}/tournaments/", name="Cup", game="tarneeb", format="swiss")["id"]
        for number in range(8):
            post(f"tournaments/{cup}/entries/", players=[f"North {number}", f"South {number}"])
        matches = [each["match"] for each in post(f"tournaments/{cup}/rounds/")["pairings"]]
        elsewhere = Table(server)

        with psycopg.connect(url) as long_job:
            long_job.execute("SELECT 1 FROM tournaments_tournament FOR UPDATE")
            totals = {"a": 41, "b": 20}
            results = [phones.submit(post, f"matches/{m}/result/", totals=totals) for m in matches]
            waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
            eventually(lambda: long_job.execute(waiting).fetchone())
            assert [elsewhere.enter().status_code for _ in range(5)] == [201] * 5
            assert not any(result.done() for result in results)

        assert [result.result()["revision"] for result in results] == [2] * 4
        assert "ERROR" not in server.log.read_text()
