import csv
import io

import pytest
from django.utils import translation
from openpyxl import load_workbook

from clubs.models import Club
from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import get, read, signed_in, source
from tournaments import services


@pytest.fixture
def night(club):
    """One result is in, and the standings have not caught up with it."""
    night = make_night(club, size=3)
    services.edit_entry(entry=night.entry(1), name="=1+1", by=DESK)
    services.edit_entry(entry=night.entry(2), name="النسور", by=DESK)
    night.pair().finish(night.tables[0], (41, -8))
    return night


def csv_rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_cards_are_for_organisers_and_are_never_kept(night, club, member):
    assert get(night, "print/cards/").status_code == 403
    assert get(night, "print/cards/", signed_in(member(club, "scorer"))).status_code == 403
    assert "print/cards/" not in source(night, "print/")
    response = get(night, "print/cards/", signed_in(member(club, "organiser")))
    assert "no-store" in response["Cache-Control"]
    assert response.text.count('class="qr"') == 3
    assert all(f"http://testserver{night.entry(n).card_url}" in response.text for n in (1, 2, 3))


def test_one_card_can_be_printed_again_but_not_another_tournaments(night, club, member):
    organiser = signed_in(member(club, "organiser"))
    page = source(night, f"print/cards/?entry={night.entry(2).pk}", organiser)
    assert [night.entry(n).key in page for n in (1, 2, 3)] == [False, True, False]
    for asked in (make_night(club, size=1).entry(1).pk, "x", 10**30):
        assert get(night, f"print/cards/?entry={asked}", organiser).status_code == 404


def test_score_sheets_suit_the_game(night):
    assert "First to 41" in read(night, "print/sheets/")
    assert "Hand Bidding side Bid Tricks" in read(night, "print/sheets/")
    assert "Hand Tricks A Tricks B To beat" in read(night, "print/sheets/?game=arbaa_turub")
    assert "Round 1 Table 1 Side A =1+1 Side B النسور" in read(night, "print/sheets/?round=1")
    assert get(night, "print/sheets/?game=snap").status_code == 404


def test_printed_standings_admit_to_being_behind(night):
    night.catch_up().pair().finish_round()
    assert "The latest results are not in this yet" in read(night, "print/standings/")


def test_results_keep_text_as_text_and_numbers_as_numbers(night):
    sheet = load_workbook(io.BytesIO(get(night, "export/results.xlsx").content)).active
    assert list(sheet.values) == [
        ("Round", "Table", "Side A", "Side B", "Score A", "Score B", "Winner", "Status"),
        (1, 1, "=1+1", "النسور", 41, -8, "=1+1", "Finished"),
        (1, None, "Team 3", None, None, None, None, "Bye"),
    ]
    assert (sheet["C2"].data_type, sheet["F2"].data_type) == ("s", "n")
    assert csv_rows(get(night, "export/results.csv"))[1][2:6] == ["'=1+1", "النسور", "41", "-8"]


def test_saved_standings_do_not_wait_for_the_worker(night):
    header, *rows = csv_rows(get(night, "export/standings.csv"))
    last = dict(zip(header, rows[-1], strict=True))
    wanted = {"Rank": "3", "Team": "النسور", "Player 1": "North 2", "Difference": "-49"}
    assert wanted.items() <= last.items()


def test_headings_are_in_the_readers_language(night):
    header = csv_rows(get(night, "export/results.csv", accept_language="ar"))[0]
    with translation.override("ar"):
        assert header[-1] == translation.gettext("Status")
    book = get(night, "export/results.xlsx", accept_language="ar").content
    assert load_workbook(io.BytesIO(book)).active.sheet_view.rightToLeft


@pytest.mark.parametrize("name", ["hands.csv", "results.pdf"])
def test_other_files_are_not_found(night, name):
    assert get(night, f"export/{name}").status_code == 404


@pytest.mark.parametrize("table", ["standings", "results"])
def test_the_api_gives_the_same_files_to_the_same_readers(night, club, api, member, table):
    path = f"tournaments/{night.id}/{table}"
    assert api.get(f"{path}.csv").content == get(night, f"export/{table}.csv").content
    Club.objects.update(visibility="private")
    assert api.get(f"{path}.xlsx").status_code == 404
    book = api.using(member(club, "scorer").token).get(f"{path}.xlsx").content
    assert load_workbook(io.BytesIO(book)).active["A2"].value == 1
