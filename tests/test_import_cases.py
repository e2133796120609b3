"""Files in the shapes that clubs keep, each sent to the API as a program would send it."""

import json
from pathlib import Path
from urllib.parse import urlencode

import pytest

from clubs.models import Player
from tournaments.models import Entry

DATA = json.loads((Path(__file__).parent / "data" / "import_cases.json").read_text("utf-8"))
CASES = next(value for value in DATA.values() if isinstance(value, list))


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


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_file_is_read_right_or_asked_about_and_then_read_right(api, club, member, case):
    api = api.using(member(club, "organiser").token)
    path, query = f"clubs/{club.slug}/{case['kind']}", {}
    if case["kind"] == "results":
        query["game"] = "tarneeb"
    if case["kind"] == "entries":
        cup = {"name": "Cup", "game": "tarneeb", "format": "swiss"}
        path = (
            f"tournaments/{api.post(f'clubs/{club.slug}/tournaments/', cup).json()['id']}/entries"
        )

    def send(**answers):
        url = f"/api/v1/{path}/import/?{urlencode(query | answers)}"
        return api.client.post(url, "\n".join(case["lines"]), content_type="text/csv")

    answer = send()
    if answer.status_code == 400 and case.keys() & {"columns", "date"}:
        assert not Player.objects.exists()
        assert answer.json()["headings"] == case["lines"][0].split(",")
        assert answer.json()["columns"] == case.get("columns", answer.json()["columns"])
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
