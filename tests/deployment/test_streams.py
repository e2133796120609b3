import socket
from contextlib import ExitStack

import pytest

from tests.deployment.tables import Table, until
from tests.servers import eventually


@pytest.fixture(scope="module")
def owner(server):
    return server.kaboot("token", "stream-owner").stdout.strip()


def test_a_stream_opens_with_the_present_then_sends_each_change_under_its_revision(server):
    table = Table(server)
    table.enter()
    with server.events(table.stream) as events:
        revision, state = next(events)
        assert (revision, state["totals"]) == (2, {"a": 8, "b": 0})
        for _ in range(3):
            table.enter()
        assert [next(events)[0] for _ in range(3)] == [3, 4, 5]
    assert table.key not in str(state)


def test_a_page_stream_is_compressed_and_still_arrives_event_by_event(server):
    table = Table(server)
    with server.http.stream("GET", f"{table.stream}?page=watch") as response:
        ids = (line for line in response.iter_lines() if line.startswith("id: "))
        assert response.headers["Content-Encoding"] == "gzip"
        assert response.headers["Cache-Control"] == "no-store"
        assert next(ids) == "id: 1"
        table.enter()
        assert next(ids) == "id: 2"


def test_making_a_club_private_ends_a_strangers_stream_for_good(server, owner):
    slug = server.api("POST", "clubs/", {"name": "Closing Doors"}, owner).json()["slug"]
    table = Table(server, owner, club=slug)
    with server.events(table.stream) as events:
        next(events)
        server.api("PATCH", f"clubs/{slug}/", {"visibility": "private"}, owner).raise_for_status()
        table.enter()
        assert list(events) == []
    assert server.http.get(table.stream).status_code == 404
    with server.events(table.stream, owner) as events:
        assert next(events)[0] == 2


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/live/matches/nothing/", {}, 404),
        ("/live/nothing/%00/", {}, 404),
        ("/live/matches/nothing/", {"Authorization": "Bearer kbt_unknown"}, 403),
        ("/live/matches/nothing/", {"Host": "elsewhere.example"}, 400),
        pytest.param("/live/matches/nothing/?" + "a&" * 5001, {}, 400, id="too many fields"),
    ],
)
def test_a_stream_that_cannot_be_had_is_refused_in_a_sentence(server, path, headers, status):
    response = server.http.get(path, headers=headers)
    assert response.status_code == status
    assert response.json()["detail"].endswith(".")


def test_health_counts_the_viewers(laptop):
    table = Table(laptop)
    with ExitStack() as stack:
        viewers = [stack.enter_context(laptop.events(table.stream)) for _ in range(3)]
        assert [next(events)[0] for events in viewers] == [1, 1, 1]
        health = laptop.http.get("/healthz").json()
        assert (health["status"], health["viewers"]) == ("ok", 3)
    eventually(lambda: laptop.http.get("/healthz").json()["viewers"] == 0)


def test_what_another_process_changes_shows_with_no_redis(server):
    table = Table(server)
    table.enter()
    script = (
        "from clubs.access import Actor; from scoring.protocols import Write;"
        "from scoring.services import end_match;"
        f"end_match(match_id={table.id!r}, write=Write(Actor(site_admin=True)))"
    )
    with server.events(table.stream) as events:
        next(events)
        assert server.kaboot("manage", "shell", "-c", script).returncode == 0
        assert until(events, lambda state: state["status"] == "finished")["winner"] == "a"
    assert table.winners() == {"Rami", "Omar"}


def test_a_body_may_come_in_chunks_but_not_without_end(server):
    def post(chunks):
        headers = {"Content-Type": "application/json"}
        return server.http.post("/api/v1/matches/", content=iter(chunks), headers=headers)

    assert post([b'{"game": ', b'"tarneeb"}']).status_code == 201
    refused = post([b" " * 2**16] * 40)
    assert refused.status_code == 413
    assert refused.json() == {"detail": "That is too large. The limit is 1 MB."}


def test_nor_may_headers(server):
    refused = server.http.get("/", headers={"X-Padding": "a" * 70_000})
    assert (refused.status_code, refused.text[-19:]) == (400, "The limit is 64 KB.")
    with socket.create_connection(("127.0.0.1", server.port)) as endless:
        endless.sendall(b"GET / HTTP/1.1\r\nX-Padding: ")
        with pytest.raises(ConnectionError):
            endless.sendall(b"a" * 50_000_000)


def test_links_for_sharing_name_no_address_that_the_server_is_not_listening_on(server, owner):
    slug = server.api("POST", "clubs/", {"name": "Open Doors"}, owner).json()["slug"]
    invited = server.api("POST", f"clubs/{slug}/invitations/", {"role": "scorer"}, owner)
    assert invited.json()["url"].startswith(f"{server.url}/")
