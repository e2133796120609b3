"""A game is a folder: one that shared code has never heard of is registered, and then played."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from core.api.views import _validator, _validator_of
from scoring.models import Match
from scoring.rules import GAMES, part_of
from scoring.rules.games import FOLDERS
from tests.markup import flat

ROOT = Path(__file__).parents[3]
SHARED = ("config", "core", "clubs", "scoring", "tournaments", "rankings", "templates", "static")


@pytest.fixture
def solo(monkeypatch, settings):
    monkeypatch.setitem(FOLDERS, "solo", "tests.scoring.games.solo")
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, FOLDERS["solo"]]
    forget_the_games()
    yield
    forget_the_games()


def forget_the_games():
    """As a restart would, so that the API reads the list again."""
    _validator.cache_clear()
    _validator_of.cache_clear()


def totals_on(page):
    return re.findall(r'class="total"><bdi dir="ltr">(.+?)<', page.text)


@pytest.mark.django_db
def test_it_is_scored_through_the_pages(solo, client):
    assert "/new/solo/" in client.get("/").text
    assert "The first player to 10 tricks wins." in client.get("/rules/solo/").text
    seats = {"seat0": "Rami", "seat1": "Lina", "seat2": "Omar", "seat3": "Dana", "dealer": 0}
    pad = client.post("/new/solo/", seats, follow=True)
    page = Match.objects.get().get_absolute_url()
    assert "Omar went solo" in pad.text
    assert "<bdi>Lina</bdi> leads" in pad.text

    for number, (seat, tricks) in enumerate([(2, 5), (1, 3), (2, 4)], start=1):
        client.post(page + "hands/", {"number": number, "bidder": seat, "tricks": tricks})
    assert totals_on(client.get(page)) == ["0", "9", "3", "0"]

    correction = {"bidder": 2, "tricks": 5, "revision": 4}
    sheet = flat(client.post(page + "hands/3/", correction, follow=True).text)
    assert "<b>10</b><i>+5</i><del>4 alone</del><small>5 alone</small>" in sheet
    assert "<bdi>Rami &amp; Omar</bdi>win!" in sheet
    assert "Omar took 4 alone" in client.get(page + "history/").text


def test_it_is_scored_through_the_api_and_rated(solo, api, new_table, catch_up):
    assert "solo" in [game["game"] for game in api.get("games/").json()["results"]]
    table = new_table(game="solo", preset="short")
    assert table.post("hands/", {"bidder": 1, "tricks": 6}).status_code == 400
    assert "Solo has no bid." in table.post("hands/", {"bidder": 1, "bid": 2}).json()["detail"]
    table.post("hands/", {"adjust": [1, 0, 0, -2]})
    match = table.post("hands/", {"bidder": 1, "tricks": 3}).json()
    assert (match["seat_totals"], match["totals"]) == ([1, 3, 0, -2], {"a": 1, "b": 1})
    assert match["winner"] == "b"

    catch_up()
    host = api.using(table.created["host_key"])
    rows = host.get(f"clubs/{table.created['club']}/rankings/?game=solo").json()["rows"]
    assert {row["name"] for row in rows if row["won"]} == {"Lina", "Dana"}


def test_at_most_three_shared_files_name_a_game():
    names = re.compile(r"tarneeb|arba.?a.?turub|forty.?one", re.IGNORECASE)
    files = [ROOT / "old_names.py", *(p for top in SHARED for p in (ROOT / top).rglob("*"))]
    naming = [
        path.relative_to(ROOT).as_posix()
        for path in files
        if path.suffix in (".py", ".html", ".js", ".css", ".svg", ".txt")
        and not path.is_relative_to(ROOT / "scoring/games")
        and names.search(path.name + path.read_text("utf-8"))
    ]
    assert sorted(naming) == ["old_names.py", "scoring/rules/games.py"]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_folder_has_every_part(game):
    parts = {
        "wording": ["WORDING"],
        "forms": ["HAND_FORM", "CORRECTION_FORM"],
        "pad": ["PAD"],
        "statistics": ["count_hands"],
        "samples": ["sample_hand"],
    }
    assert GAMES[game].game == game
    assert all(callable(part_of(game, module, name)) for module in parts for name in parts[module])
    assert all(get_template(f"{game}/{page}.html") for page in ("pad", "rules", "paper"))
    assert finders.find(f"{game}/game.js")
