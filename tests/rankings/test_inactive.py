"""Those who have stopped playing, and pairs that have hardly begun, do not lead the pages."""

import pytest

from tests.rankings.history import FOUR, NAMES, play
from tests.tournaments.public.reader import words

DAY = 24


@pytest.fixture
def old_champions(club):
    """Rami and Omar won everything, 200 days before four others played."""
    for hour in range(3):
        play(club, FOUR, hours=hour)
    play(club, NAMES[4:], hours=200 * DAY)


def test_the_api_keeps_every_row_in_order_of_rating(old_champions, read):
    rows = read("rankings/")["rows"]
    assert [(row["name"], row["rank"], row["place"], row["active"]) for row in rows[::2]] == [
        ("Rami", 1, 5, False),
        ("Sami", 3, 1, True),
        ("Nour", 5, 3, True),
        ("Lina", 7, 7, False),
    ]


def test_the_page_shows_the_active_and_the_rest_on_request(old_champions, club, client, catch_up):
    catch_up()
    address = f"/c/{club.slug}/rankings/"
    page = words(client.get(address).text)
    assert "1 new Sami" in page
    assert "Rami" not in page
    assert "Show the inactive (4)" in page
    everyone = words(client.get(address + "?all=1").text)
    assert everyone.index("Ziad") < everyone.index("Rami inactive")
    assert "Rami inactive" in words(client.get(address + "?q=rami").text)
    assert "Rami" not in client.get(address + "embedded/").text


def test_the_club_sets_how_long_is_inactive(old_champions, club, api, member, read):
    owner, path = api.using(member(club, "owner").token), f"clubs/{club.slug}/"
    assert not read("rankings/")["rows"][0]["active"]
    assert owner.patch(path, {"inactive_after_days": 201}).json()["inactive_after_days"] == 201
    assert all(row["active"] for row in read("rankings/")["rows"])
    refused = owner.patch(path, {"inactive_after_days": 0})
    assert refused.json()["detail"] == "A player can turn inactive after 1 to 3650 days, not 0."


def test_one_match_makes_a_player_active_again(old_champions, club, read):
    assert not read("rankings/")["rows"][0]["active"]
    play(club, ["Rami", *NAMES[5:]], hours=201 * DAY)
    best = read("rankings/")["rows"][0]
    assert (best["name"], best["place"], best["active"]) == ("Rami", 1, True)


def test_a_provisional_pair_does_not_lead_one_that_is_not(club, read, client):
    for hour in range(10):
        play(club, FOUR, (41, 30) if hour % 2 else (30, 41), hours=hour)
    for hour in range(10, 13):
        play(club, NAMES[4:], (41, -20), hours=hour)
    best = read("rankings/teams/")["rows"][0]
    assert (best["name"], best["rank"], best["place"]) == ("Sami & Hala", 1, 3)
    page = words(client.get(f"/c/{club.slug}/rankings/teams/").text)
    assert page.index("Rami") < page.index("Sami")


def test_a_move_is_shown_with_parts_that_add_up(club, read, client, player_id):
    for hour, lost in enumerate((20, 38, -5, 30)):
        match = play(club, totals=(41, lost), hours=hour)
    moves = read(f"rankings/players/{player_id('Lina')}/matches/")["results"]
    assert [sum(move["parts"].values()) for move in moves] == [move["change"] for move in moves]
    assert moves[-1]["parts"] == {"result": -24, "margin": 0, "catching_up": 0}
    assert "50% to win, and lost −24" in words(
        client.get(f"/c/{club.slug}/player/{player_id('Lina')}/").text
    )
    latest = f"and lost −{-moves[0]['parts']['result']} The margin"
    assert latest in words(client.get(match.get_absolute_url()).text)


def test_a_shared_rank_is_among_the_active(old_champions, read, player_id):
    def shared(name):
        text = read(f"rankings/players/{player_id(name)}/share/")["text"]
        return text.replace("\u2068", "").replace("\u2069", "")

    assert "Rank: 1 of 4" in shared("Sami")
    assert "Rank: inactive" in shared("Rami")
