"""What a release stored in the middle of an evening opens whole, and the evening goes on."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.servers import Server, eventually, kaboot

pytestmark = pytest.mark.slow
RECORDINGS = sorted(Path(__file__).parent.glob("*.zip"))
WAYS = [(file, way) for file in RECORDINGS for way in ("database", "backup")]


@pytest.fixture(scope="module", params=WAYS, ids=lambda each: f"{each[0].stem} {each[1]}")
def upgraded(request, tmp_path_factory):
    """A backup goes into PostgreSQL when the tests are on it."""
    file, way = request.param
    old = tmp_path_factory.mktemp("old")
    with ZipFile(file) as recording:
        recording.extractall(old)
    evening = json.loads((old / "evening.json").read_text())
    server = Server(old, DATABASE_URL="") if way == "database" else Server(old / "new")
    with server:
        if way == "backup":
            restored = kaboot(server.folder, "restore", old / "backup.zip", **server.env)
            assert restored.returncode == 0, restored.stderr
        paths = [*evening["answers"], "clubs/cedar-club/rankings/?game=tarneeb"]
        for path in paths:
            eventually(lambda path=path: ask(server, evening, path).get("current", True))
        evening["now"] = {path: ask(server, evening, path) for path in paths}
        yield server, evening


def ask(server, evening, path):
    text = server.api("GET", path, None, evening["token"]).raise_for_status().text
    return json.loads(text.replace(server.url, evening["origin"]))


def differences(old, new, where=""):
    """What the new answer has lost or changed. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from differences(value, new.get(name, "missing"), f"{where}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif old != new and not where.endswith(".clock.now"):
        yield f"{where}: {old!r} became {new!r}"


def test_the_comparison_sees_a_lost_field_a_lost_row_and_a_changed_value():
    old, new = {"a": 1, "b": [1, 2], "c": [{"d": 1}]}, {"b": [1], "c": [{"d": 2}], "e": 3}
    assert [line.split(":")[0] for line in differences(old, new)] == [".a", ".b", ".c[0].d"]


def test_everything_reads_as_it_did(upgraded):
    _server, evening = upgraded
    assert list(differences(evening["answers"], evening["now"])) == []


def test_the_ratings_are_rebuilt_unasked(upgraded):
    server, evening = upgraded
    rows = evening["now"]["clubs/cedar-club/rankings/?game=tarneeb"]["rows"]
    rami = next(row for row in rows if row["name"] == "Rami")
    assert (rami["won"], rami["place"], rami["active"]) == (3, rami["rank"], True)
    path = f"clubs/cedar-club/rankings/players/{rami['player']}/matches/?game=tarneeb"
    parts = [each["parts"].values() for each in ask(server, evening, path)["results"]]
    assert 1500 + sum(map(sum, parts)) == rami["rating"] > 1500


def test_a_match_plays_on_with_its_old_key_and_a_retry_still_counts_once(upgraded):
    server, evening = upgraded
    hands, key = f"matches/{evening['tarneeb']['id']}/hands/", evening["tarneeb"]["key"]
    again = server.api("POST", hands, {"side": "b", "bid": 8, "tricks": 6, "client_id": "x"}, key)
    assert (again.status_code, again.json()["totals"]) == (200, {"a": 23, "b": -8})
    match = server.api("POST", hands, {"side": "a", "bid": 7, "tricks": 8}, key).json()
    assert (match["totals"], match["winner"]) == ({"a": 31, "b": -8}, "a")


def test_a_phone_still_scores_with_its_old_cookie(upgraded):
    server, evening = upgraded
    page = f"/m/{evening['turub']['id']}/score/"
    assert server.http.get(page).status_code != 200
    cookies = "; ".join(f"{name}={value}" for name, value in evening["cookies"].items())
    assert server.http.get(page, headers={"Cookie": cookies}).status_code == 200


@pytest.mark.parametrize("kind", ["swiss", "knockout", "round_robin"])
def test_a_tournament_in_mid_round_goes_on_from_a_teams_old_card(upgraded, kind):
    server, evening = upgraded
    cup = evening["cups"][kind]
    result = f"matches/{cup['in_play']}/result/", {"totals": {"a": 9, "b": 42}}
    assert any(server.api("POST", *result, key).is_success for key in cup["keys"])
    second = server.api("POST", f"{cup['path']}rounds/", {}, evening["token"])
    assert (second.status_code, second.json()["number"]) == (201, 2)
    assert ask(server, evening, cup["path"])["current_round"] == 2
