"""The tables, computed by the Celery worker of a real server."""

from itertools import takewhile

from tests.rankings.history import FOUR, random_file
from tests.servers import eventually


def test_the_worker_computes_the_night_and_the_ratings_and_tells_the_stream(server):
    match = server.api("POST", "matches/", {"game": "tarneeb", "players": FOUR}).json()
    club = f"clubs/{match['club']}/"
    with server.events(f"/live/{club}") as events:
        first, state = next(events)
        assert state["night"]["rows"] == []
        result = {"totals": {"a": 41, "b": 20}}
        server.api("POST", f"matches/{match['id']}/result/", result, match["key"])
        revision, state = next(event for event in events if event[1]["night"]["rows"])
    assert revision > first
    assert [row["name"] for row in state["night"]["rows"]] == ["Rami", "Omar", "Lina", "Dana"]

    imported = server.http.post(
        f"/api/v1/{club}results/import/?game=tarneeb",
        content=random_file(400),
        headers={"Authorization": f"Bearer {match['host_key']}"},
    )
    assert imported.json()["added"] == 400
    eventually(lambda: server.api("GET", f"{club}rankings/").json()["current"])
    assert server.api("GET", f"{club}rankings/").json()["matches"] == 401


def test_a_watcher_is_shown_what_the_match_did_to_the_ratings(server):
    match = server.api("POST", "matches/", {"game": "tarneeb", "players": FOUR}).json()
    with server.http.stream("GET", f"/live/matches/{match['id']}/?page=watch") as stream:
        lines = stream.iter_lines()
        next(lines)
        result = {"totals": {"a": 41, "b": 20}}
        server.api("POST", f"matches/{match['id']}/result/", result, match["key"])
        until_a_heartbeat = takewhile(lambda line: line != "event: ping", lines)
        assert any("What it did to the ratings" in line for line in until_a_heartbeat)
