"""Earlier nights, which night a match is in, and a night's summary."""

import struct
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.services.players import edit_player
from tests.markup import flat
from tests.rankings.history import DESK, deal, edit, play, report, start

HOUR, DAY = 60, 24 * 60
OTHERS = ["Sami", "Nour", "Hala", "Ziad"]
KABOOT = ("a", 8, 13)


def played(table):
    return {row["name"]: row["played"] for row in table["rows"]}


def page(client, club, path="night/"):
    return flat(client.get(f"/c/{club.slug}/{path}").text)


def test_nights_are_listed_newest_first_by_their_date_in_the_clubs_zone(club, read, client):
    club.time_zone = "Asia/Beirut"
    club.save()
    for hours in (0, 4, 7 * 24 + 3.5, 8 * 24):
        play(club, hours=hours)
    listed = [
        (each["id"], each["date"], each["match_count"]) for each in read("nights/")["results"]
    ]
    assert listed == [
        ("2024-03-09-2", "2024-03-09", 1),
        ("2024-03-09", "2024-03-09", 1),
        ("2024-03-01", "2024-03-01", 2),
    ]
    assert played(read("nights/2024-03-01/"))["Rami"] == 2
    assert "Friday 1 Mar 2024" in page(client, club, "nights/")
    assert client.get(f"/c/{club.slug}/nights/2024-03-02/").status_code == 404


def test_last_months_night_is_headed_with_its_date(club, client, later):
    play(club)
    assert "<h2>Tonight</h2>" in page(client, club)
    later(30 * DAY)
    assert "<h2>Tonight</h2>" not in page(client, club)


def test_a_match_resumed_the_next_day_is_in_that_night(club, read, client, later):
    resumed = deal(start(club), KABOOT)
    later(DAY)
    edit(play(club, OTHERS), played_at=timezone.now())
    deal(resumed, KABOOT)
    assert "Hand 3" in page(client, club)
    deal(resumed, KABOOT)
    assert len(played(read("night/"))) == 8
    assert len(read("nights/")["results"]) == 1


def test_a_paper_sheet_typed_in_later_stays_in_its_own_night(club, read):
    deal(start(club, hours=0), KABOOT, KABOOT, KABOOT)
    assert [night["date"] for night in read("nights/")["results"]] == ["2024-03-01"]


def test_dating_a_resumed_match_puts_it_in_that_night(club, read, later):
    match = deal(start(club), KABOOT)
    later(DAY)
    edit(deal(match, KABOOT), played_at=match.played_at.replace(2024, 3, 1, 19))
    assert [night["date"] for night in read("nights/")["results"]] == ["2024-03-01"]


def test_a_match_dated_ahead_does_not_hide_the_night(club, read):
    play(club)
    edit(play(club, OTHERS), played_at=timezone.now() + timedelta(hours=20))
    assert len(played(read("night/"))) == 8


def test_a_match_with_no_hands_leaves_play_and_makes_no_night(club, read, client, later):
    play(club, hours=0)
    start(club, OTHERS)
    assert "Sami" in page(client, club)
    assert read("night/")["rows"] == []
    later(2 * HOUR + 1)
    assert "Sami" not in page(client, club) + page(client, club, "")
    assert played(read("night/"))["Rami"] == 1
    assert len(read("nights/")["results"]) == 1


def test_a_match_left_half_way_is_unfinished_once_the_night_is_over(club, client, later):
    deal(start(club), KABOOT)
    later(DAY)
    assert "Left unfinished" in page(client, club)
    assert "In play" not in page(client, club) + page(client, club, "")


def test_each_game_has_its_own_difference(club, read):
    play(club)
    report(start(club, game="arbaa_turub"), (3, 1), winner="a")
    first = read("night/")["rows"][0]
    assert (first["won"], first["difference"]) == (2, 21)
    assert first["differences"] == {"tarneeb": 21, "arbaa_turub": 2}


@pytest.fixture
def evening(club):
    deal(start(club, hours=0), ("b", 9, 10), ("b", 9, 9), *[KABOOT] * 3)
    deal(start(club, OTHERS, hours=1), ("a", 7, 7), *[("b", 11, 11)] * 4)


def test_the_summary_has_the_kaboots_and_the_best_comeback(club, evening, read, client):
    summary = read("nights/2024-03-01/")
    kaboots = [(each["name"], each["hand"]) for each in summary["kaboots"]]
    assert kaboots == [("Rami & Omar", 3), ("Rami & Omar", 4), ("Rami & Omar", 5)]
    assert (summary["comeback"]["name"], summary["comeback"]["behind"]) == ("Rami & Omar", 19)
    assert "came back from 19 behind" in page(client, club, "nights/2024-03-01/")


def test_a_night_is_shared_without_its_hidden_names(club, evening, api, member, player_id):
    edit_player(club=club, player_id=player_id("Rami"), hidden=True, by=DESK)
    owner = api.using(member(club, "owner").token)
    shared = owner.get(f"clubs/{club.slug}/nights/2024-03-01/share/").json()
    assert "Rami" not in shared["text"]
    assert "from 19 behind" in shared["text"]
    assert shared["text"].endswith(f"/c/{club.slug}/nights/2024-03-01/")


@pytest.mark.parametrize("path", ["night/", "nights/2024-03-01/"])
def test_a_nights_page_names_its_picture(club, evening, client, path):
    address = f"/c/{club.slug}/{path}picture.png"
    assert f'property="og:image" content="http://testserver{address}' in page(client, club, path)
    picture = client.get(address).content
    assert struct.unpack(">II", picture[16:24]) == (1200, 630)
    assert len(picture) < 300_000
