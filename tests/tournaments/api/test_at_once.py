"""Two people at once, against a real server with its worker, its sweep and its streams."""

from functools import partial

import pytest

from tests.servers import at_once, eventually


@pytest.fixture(scope="module")
def call(server):
    token = server.kaboot("token", "hall-organiser").stdout.strip()

    def send(method, path, body=None, credential=token):
        return server.api(method, path, body, credential)

    return send


@pytest.fixture
def start(call):
    def make(size, **options):
        slug = call("POST", "clubs/", {"name": "The Hall"}).json()["slug"]
        body = {"name": "Cup", "game": "tarneeb", "format": "swiss", **options}
        path = f"tournaments/{call('POST', f'clubs/{slug}/tournaments/', body).json()['id']}/"
        teams = [{"players": [f"North {n}", f"South {n}"]} for n in range(size)]
        entries = [call("POST", path + "entries/", team).json() for team in teams]
        return path, {entry["id"]: entry["key"] for entry in entries}

    return make


def test_of_two_different_results_at_once_one_stands_and_the_other_sees_a_conflict(call, start):
    path, keys = start(2, confirmation="opponent")
    (table,) = call("POST", path + "rounds/").json()["pairings"]
    report = partial(call, "POST", f"matches/{table['match']}/result/")
    statuses = at_once(
        lambda: report({"totals": {"a": 41, "b": 3}}, keys[table["a"]]),
        lambda: report({"totals": {"a": 3, "b": 41}}, keys[table["b"]]),
    )
    assert sorted(statuses) == [200, 409]
    assert call("GET", f"matches/{table['match']}/").json()["winner"] == "ab"[statuses.index(200)]


def test_pressing_pair_at_once_makes_one_round(call, start):
    path, _keys = start(6)
    assert sorted(at_once(*[partial(call, "POST", path + "rounds/")] * 4)) == [201, 409, 409, 409]
    assert len(call("GET", path + "rounds/").json()["results"]) == 1


def test_every_table_finishing_at_once_pairs_one_round_and_ends_in_the_right_table(call, start):
    path, keys = start(16, auto_advance=True, rules={"max_hands": 1})
    tables = call("POST", path + "rounds/").json()["pairings"]
    hand = {"side": "a", "bid": 7, "tricks": 9}
    hands = [
        partial(call, "POST", f"matches/{t['match']}/hands/", hand, keys[t["a"]]) for t in tables
    ]
    desk = [partial(call, "POST", path + "announcements/", {"text": "Tea"})] * 4
    assert at_once(*hands, *desk) == [201] * 12
    assert call("GET", path).json()["current_round"] == 2
    rows = eventually(
        lambda: (t := call("GET", path + "standings/").json())["current"] and t["rows"]
    )
    assert [row["points"] for row in rows] == [2] * 8 + [0] * 8


def test_taking_a_round_back_as_its_tables_report_loses_no_result(call, start):
    path, _keys = start(8)
    tables = call("POST", path + "rounds/").json()["pairings"]
    result = {"totals": {"a": 41, "b": 0}}
    reports = [partial(call, "POST", f"matches/{t['match']}/result/", result) for t in tables]
    statuses = at_once(partial(call, "DELETE", path + "rounds/1/"), *reports)
    assert statuses in ([204, 404, 404, 404, 404], [409, 200, 200, 200, 200])


def test_a_rush_for_the_last_places_fills_exactly_the_cap(call, start):
    path, _keys = start(0, registration=True, capacity=3, waiting_list=False)
    teams = [{"players": [f"East {n}", f"West {n}"]} for n in range(6)]
    statuses = at_once(*[partial(call, "POST", path + "register/", team, None) for team in teams])
    assert sorted(statuses) == [201] * 3 + [409] * 3


def test_the_stream_follows_a_hand_the_clock_running_out_and_the_standings(call, start, server):
    path, _keys = start(2)
    (table,) = call("POST", path + "rounds/").json()["pairings"]
    hand = partial(call, "POST", f"matches/{table['match']}/hands/")
    with server.events(f"/live/{path}") as events:
        seen = []

        def until(check):
            for revision, state in events:
                seen.append(revision)
                if check(state):
                    return state
            raise AssertionError("the stream ended")

        assert until(lambda state: True)["round"]["pairings"][0]["state"] == "ready"
        hand({"side": "a", "bid": 7, "tricks": 9})
        until(lambda state: state["round"]["pairings"][0]["totals"] == {"a": 9, "b": 0})
        call("POST", path + "clock/start/", {"seconds": 1})
        eventually(lambda: call("GET", f"matches/{table['match']}/").json()["revision"] == 3)
        until(lambda state: state["round"]["pairings"][0]["revision"] == 3)
        hand({"side": "b", "bid": 7, "tricks": 7})
        last = until(lambda state: state["status"] == "finished" and state["standings"]["current"])
    assert [row["points"] for row in last["standings"]["rows"]] == [2, 0]
    assert seen == sorted(set(seen))
