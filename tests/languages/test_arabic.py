import re
from datetime import date

import pytest
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import formats, translation

from clubs.spreadsheets import read_entries, read_players, read_results, read_sheets
from tests.rankings.history import play
from tests.tournaments.events import make_night

LATIN_WORD = re.compile("[A-Za-z]{2}")
LEFT_TO_RIGHT_MARK = "\u200e"


@pytest.fixture
def reader(db):
    with translation.override("en"):  # A request leaves its language active.
        yield Client(headers={"Accept-Language": "ar"})


@pytest.fixture
def in_arabic():
    with translation.override("ar"):
        yield


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (0, "0 جولة"),
        (1, "جولة واحدة"),
        (2, "جولتان"),
        (3, "3 جولات"),
        (10, "10 جولات"),
        (11, "11 جولة"),
        (100, "100 جولة"),
        (103, "103 جولات"),
    ],
)
def test_a_count_takes_its_plural_form(in_arabic, count, words):
    assert (
        translation.ngettext("%(count)s hand", "%(count)s hands", count) % {"count": count} == words
    )


def test_dates_have_levantine_months_and_western_digits(in_arabic):
    for pattern in ("j M Y", "j F Y"):
        assert formats.date_format(date(2024, 10, 25), pattern) == "25 تشرين الأول 2024"


@pytest.mark.parametrize("password", ["k9#", "password"])
def test_a_weak_password_is_refused_in_arabic(in_arabic, password):
    with pytest.raises(ValidationError) as refusal:
        validate_password(password)
    assert not LATIN_WORD.search(" ".join(refusal.value.messages))


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ({"bid": 6}, "الطلب من 7 إلى 13، لا 6."),
        ({"bid": "many"}, "يلزم عدد صحيح."),
        ({"redeal": "perhaps"}, "يلزم true أو false."),
    ],
)
def test_the_api_refuses_in_arabic(reader, hand, words):
    match = reader.post("/api/v1/matches/", {"game": "tarneeb"}, "application/json").json()
    answer = reader.post(
        f"/api/v1/matches/{match['id']}/hands/",
        {"side": "a", "bid": 7, "tricks": 7, **hand},
        "application/json",
        headers={"Authorization": f"Bearer {match['key']}"},
    )
    assert answer.status_code == 400
    assert words in answer.json()["detail"].replace(LEFT_TO_RIGHT_MARK, "")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_clubs_arabic_exports_read_back(reader, club, catch_up, kind):
    players = ["رامي", "Lina", "عمر", "Dana"]
    play(club, players, (41, -8))
    catch_up()
    files = {
        name: reader.get(f"/c/{club.slug}/{name}.{kind}?game=tarneeb").getvalue()
        for name in ("results", "rankings", "hands")
    }
    for content in files.values():
        assert not LATIN_WORD.search(" ".join(read_sheets(content)[0].rows[0].cells))
    (result,) = read_results(files["results"]).rows
    assert (result.side_a, result.side_b) == (("رامي", "عمر"), ("Lina", "Dana"))
    assert (result.score_a, result.score_b) == (41, -8)
    assert {row.name for row in read_players(files["rankings"]).rows} == set(players)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_arabic_standings_are_the_next_tournaments_entries(reader, club, kind):
    night = make_night(club, size=4)
    address = f"/t/{night.id}/export/standings.{kind}"
    arabic = reader.get(address).getvalue()
    english = reader.get(address, headers={"Accept-Language": "en"}).getvalue()
    assert not LATIN_WORD.search(" ".join(read_sheets(arabic)[0].rows[0].cells))
    assert len(read_entries(arabic).rows) == 4
    assert read_entries(arabic).rows == read_entries(english).rows
