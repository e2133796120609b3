"""Files in the shapes that clubs keep, each sent to the API as a program would send it."""

import json
from pathlib import Path
from urllib.parse import urlencode

import pytest

from clubs.models import Player
from tournaments.models import Entry

DATA = json.loads((Path(__file__).parent / "data" / "import_cases.json").read_text("utf-8"))
CASES = next(value for value in DATA.values() if isinstance(value, list))
FOLDER = Path(__file__).parent / "data" / "club_files"
FILES = json.loads((FOLDER / "expected.json").read_text("utf-8"))["files"]


def stored_results(club):
    rows = []
    for match in club.matches.order_by("pk"):
        a1, b1, a2, b2 = match.player_names()
        scores = list(match.totals) if any(match.totals) else [None, None]
        rows.append([str(match.played_at.date()), a1, a2, b1, b2, *scores, match.winner])
    return rows


def stored_players(club):
    return list(club.players.order_by("pk").values_list("name", flat=True))


def stored_entries(club):
    entries = sorted(
        Entry.objects.all(), key=lambda entry: (not entry.second, entry.seed, entry.pk)
    )
    return [[each.name for each in (entry.first, entry.second) if each] for entry in entries]


STORED = {"results": stored_results, "players": stored_players, "entries": stored_entries}


@pytest.fixture
def sender(api, club, member):
    """sender(case, content) is a function that sends it, with any answers as its query."""
    api = api.using(member(club, "organiser").token)

    def make(case, content):
        path, query = f"clubs/{club.slug}/{case['kind']}", {}
        if case["kind"] == "results":
            query["game"] = case.get("game", "tarneeb")
        if case["kind"] == "entries":
            cup = {"name": "Cup", "game": "tarneeb", "format": "swiss"}
            made = api.post(f"clubs/{club.slug}/tournaments/", cup).json()
            path = f"tournaments/{made['id']}/entries"

        def send(**answers):
            url = f"/api/v1/{path}/import/?{urlencode(query | answers)}"
            return api.client.post(url, content, content_type="application/octet-stream")

        return send

    return make


def either_way(row):
    """A result, whichever partner is written first and in whatever case."""
    sides = (sorted(name.casefold() for name in side) for side in (row[1:3], row[3:5]))
    return [row[0], *sides, *row[5:]]


@pytest.mark.parametrize("name", FILES)
def test_a_whole_file_is_read_right_by_the_columns_that_are_proposed(club, sender, name):
    case = FILES[name]
    send = sender(case, (FOLDER / name).read_bytes())
    for answers in case.get("answers", [{}]):
        if (answer := send(**answers)).status_code == 400:
            answer = send(**answers, columns=json.dumps(answer.json()["columns"]))
        assert answer.status_code == 200, answer.json()
    plain = either_way if case["kind"] == "results" else str
    assert list(map(plain, STORED[case["kind"]](club))) == list(map(plain, case["expect"]))
    if "teams" in case:
        assert [entry.name for entry in Entry.objects.order_by("seed")] == case["teams"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_file_is_read_right_or_asked_about_and_then_read_right(club, sender, case):
    send = sender(case, "\n".join(case["lines"]))
    answer = send()
    if answer.status_code == 400 and case.keys() & {"columns", "date"}:
        assert not Player.objects.exists()
        assert answer.json()["headings"] == case["lines"][0].split(",")
        if "columns" in case:
            assert answer.json()["columns"] == case["columns"]
        given = (
            {"date": case["date"]} if "date" in case else {"columns": json.dumps(case["columns"])}
        )
        answer = send(**given)
    assert answer.status_code == 200, answer.json()
    assert STORED[case["kind"]](club) == case["expect"]
    expected = json.dumps(case["expect"], ensure_ascii=False)
    assert [name for name in stored_players(club) if f'"{name}"' not in expected] == []
    if case["kind"] != "entries":
        assert len(answer.json()["skipped"]) == len(case["lines"]) - 1 - len(case["expect"])
