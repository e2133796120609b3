import csv
import io
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from clubs.models import Club, Membership, Player
from clubs.services.merges import merge_players
from clubs.spreadsheets import read_sheets
from rankings.models import Upload
from rankings.presenters import exports
from rankings.services import imports
from scoring.models import Match
from tests.rankings.history import (
    DESK,
    HEADER,
    NAMES,
    ROW,
    bring_in,
    deal,
    file_of,
    play,
    random_file,
    report,
    start,
)


@pytest.fixture
def export(api, club):
    return lambda name, of=club: api.get(f"clubs/{of.slug}/{name}").content


def records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_an_imported_row_is_an_ordinary_match(api, club, send, organiser):
    club.time_zone = "Asia/Beirut"
    club.save()
    answer = send(file_of("٢٥/١٠/٢٠٢٤,Rami,Omar,Lina,Dana,٤٣,−٨")).json()
    assert (answer["added"], answer["new_players"]) == (1, ["Rami", "Omar", "Lina", "Dana"])
    path = f"matches/{club.matches.get().public_id}/"
    match = api.get(path).json()
    assert match["players"] == ["Rami", "Lina", "Omar", "Dana"]
    assert (match["status"], match["winner"]) == ("finished", "a")
    assert (match["totals"], match["played_at"]) == (
        {"a": 43, "b": -8},
        "2024-10-25T09:00:00+00:00",
    )
    assert len(api.get(f"{path}history/").json()["results"]) == 1
    assert api.using(organiser.token).post(f"{path}reopen/").json()["status"] == "playing"


def test_two_identical_rows_are_two_matches_and_the_same_file_again_adds_none(send):
    assert send(file_of(ROW, ROW)).json()["added"] == 2
    assert send(file_of(ROW, ROW)).json()["added"] == 0
    grown = send(file_of(ROW, ROW, ROW, "2024-10-25,Dana,Lina,Omar,Rami,41,0")).json()
    assert (grown["added"], grown["already_here"]) == (2, 2)
    assert send(file_of("2024-10-25,Rami,Omar,Lina,Dana,3,1"), "game=arbaa_turub").json()["added"]


def test_a_row_is_not_added_again_after_a_correction_or_a_merge(club, send, player_id):
    rows = file_of(ROW, "2024-10-26,Ramy,Omar,Lina,Dana,41,0")
    send(rows)
    report(club.matches.earliest("pk"), (43, 8))
    merge_players(club=club, keep_id=player_id("Rami"), drop_id=player_id("Ramy"), by=DESK)
    assert send(rows).json()["added"] == 0
    assert club.players.count() == 4


def test_a_match_scored_at_the_table_is_not_doubled(club, send):
    play(club, totals=(43, -8), hours=0)
    assert send(file_of("2024-03-01,Dana,Lina,Omar,Rami,-8,43")).json()["added"] == 0
    assert send(file_of("2024-03-01 21:30,Rami,Omar,Lina,Dana,43,-8")).json()["added"] == 1


def test_the_same_file_sent_twice_at_once_is_added_once(club, monkeypatch):
    facts = imports._facts

    def after_the_other(*arguments):
        monkeypatch.setattr(imports, "_facts", facts)
        bring_in(club, file_of(ROW))
        return facts(*arguments)

    monkeypatch.setattr(imports, "_facts", after_the_other)
    assert bring_in(club, file_of(ROW)).added == 0
    assert Match.objects.count() == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2024-10-26,Rami,Omar,Lina,Dana,many,0,", "Row 3: a score is a whole number"),
        ("2099-10-26,Rami,Omar,Lina,Dana,41,0,", "Row 3: 2099-10-26 is in the future"),
        ("2024-10-26,Rami,Omar,Lina,Dana,99999,0,", "Row 3: A total in this game"),
        ("2024-10-26,Rami,Omar,Lina,Dana,41,0,b", "Row 3: The side named as winner"),
        ("2024-10-26,Rami,Omar,rami,Dana,41,0,", "Row 3: Rami is named twice"),
    ],
)
def test_one_bad_row_refuses_the_file(send, row, cause):
    answer = send(file_of(f"{ROW},", row, header=f"{HEADER},winner"))
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
    assert not Match.objects.exists()
    assert not Player.objects.exists()


def test_a_dry_run_only_reports(send):
    assert send(file_of(ROW), "game=tarneeb&dry_run=true").json()["added"] == 1
    assert not Player.objects.exists()


def test_only_an_organiser_imports(club, send, member):
    assert send(file_of(ROW), credential=None).status_code == 401
    assert send(file_of(ROW), credential=member(club, "scorer").token).status_code == 403


def test_the_order_of_day_and_month_is_never_guessed(club, send):
    rows = file_of("01/02/2024,Rami,Omar,Lina,Dana,41,0")
    assert "day/month or month/day" in send(rows).json()["detail"]
    send(rows, "game=tarneeb&date_order=mdy")
    assert club.matches.get().played_at == datetime(2024, 1, 2, 12, tzinfo=UTC)


def test_rows_of_one_date_keep_the_files_order(send, export):
    days = [26, 25, 26, 25]
    send(file_of(*(f"2024-10-{day},Rami,Omar,Lina,Dana,41,{n}" for n, day in enumerate(days))))
    rows = records(export("results.csv?game=tarneeb"))
    assert [row["score_b"] for row in rows] == ["1", "3", "0", "2"]
    assert rows[0] == dict(
        zip(
            [*HEADER.split(","), "winner", "forecast_a"],
            ["2024-10-25", "Rami", "Omar", "Lina", "Dana", "41", "1", "a", "0.5"],
            strict=True,
        )
    )


def test_a_row_dated_today_comes_before_the_next_match(club):
    bring_in(club, file_of(f"{timezone.now().date()},Rami,Omar,Lina,Dana,41,0"))
    assert club.matches.get().played_at <= timezone.now()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("game", ["tarneeb", "arbaa_turub"])
def test_exported_results_give_an_empty_club_the_same_ratings(
    api, club, send, export, organiser, catch_up, kind, game
):
    club.time_zone = "Asia/Beirut"
    club.save()
    bring_in(club, random_file(30, names=[*NAMES[:4], "=1+1", "أحمد"]).replace(",-", ","), game)
    report(start(club, game=game, hours=-24 * 399 - 9), (3, 3))
    report(start(club, game=game), (2, 2), winner="b")
    play(club, game=game, friendly=True)
    club.players.filter(name="Dana").update(hidden=True)
    other = Club.objects.create(slug="other", name="Other")
    Membership.objects.create(club=other, account=organiser, role="organiser")

    stale = export(f"results.{kind}?game={game}")
    catch_up()
    content = export(f"results.{kind}?game={game}")
    assert read_sheets(stale) == read_sheets(content)
    assert send(content, f"game={game}", to=other).json()["added"] == 32
    assert send(content, f"game={game}").json()["added"] == 0
    catch_up()
    rankings = f"rankings.csv?game={game}"
    assert len(records(export(rankings))) == 6
    assert records(export(rankings, of=other)) == records(export(rankings))


def test_an_export_tells_a_hidden_player_from_one_called_by_their_alias(club, send, export, read):
    send(file_of(ROW))
    dana = club.players.get(name="Dana")
    send(file_of(ROW.replace("Rami", dana.alias)))
    club.players.filter(pk=dana.pk).update(hidden=True)
    read("rankings/")
    content = export("results.csv?game=tarneeb")
    row = records(content)[1]
    assert (row["a1"], row["b2"]) == (dana.alias, f"{dana.alias}*")
    assert len({row["name"] for row in records(export("rankings.csv"))}) == 5
    assert send(content).json()["added"] == 0


def test_a_deleted_match_is_not_said_to_be_in_the_club(club, send, desk):
    send(file_of(ROW))
    club.matches.update(deleted_at=timezone.now())
    upload = {"game": "tarneeb", "file": SimpleUploadedFile("old.csv", file_of(ROW).encode())}
    page = desk.post(f"/c/{club.slug}/results/import/", upload).text
    assert "1 match was recorded before, and will not be added again, even if it has been" in page


def test_hands_are_exported_with_their_points(club, export):
    match = deal(start(club, hours=0), ("a", 8, 6, "hearts", 2))
    assert export("hands.csv?game=tarneeb").decode("utf-8-sig").splitlines() == [
        "date,match,a1,a2,b1,b2,hand,dealer,side,bidder,bid,trump,tricks,outcome,"
        "points_a,points_b,total_a,total_b",
        f"2024-03-01 19:00:00+00:00,{match.public_id},Rami,Omar,Lina,Dana,1,Rami,a,Omar,8,hearts,6,"
        "failed,-8,7,-8,7",
    ]


def test_long_exports_are_made_one_at_a_time(api, club, monkeypatch):
    monkeypatch.setattr(exports, "LONG_EXPORT", 0)
    play(club)
    path = f"clubs/{club.slug}/results.csv"
    with exports._long_export:
        assert api.get(path).status_code == 429
    assert [api.get(path).status_code for _ in range(2)] == [200, 200]


def resend(desk, page, **answers):
    sent = {field.name: field.value() or "" for field in page.context["form"]}
    return desk.post(page.request["PATH_INFO"], sent | answers)


def test_the_page_asks_previews_and_shows_progress(club, desk, catch_up):
    file = SimpleUploadedFile("old.csv", file_of("01/02/2024,Rami,Omar,Lina,Dana,41,0").encode())
    page = desk.post(f"/c/{club.slug}/results/import/", {"game": "tarneeb", "file": file})
    assert "Day first" in page.text
    page = resend(desk, page, date_order="dmy")
    assert "1 February 2024" in page.text
    assert not Player.objects.exists()

    progress = resend(desk, page, confirm="").url
    assert "Reading the file" in desk.get(progress).text
    catch_up()
    assert "1 match was imported" in desk.get(progress).text
    assert club.matches.get().played_at.month == 2
    assert bytes(Upload.objects.get().content) == b""


def test_an_import_that_fails_in_the_worker_says_so(club, desk, catch_up, monkeypatch):
    page = desk.post(f"/c/{club.slug}/results/import/", {"game": "tarneeb", "text": file_of(ROW)})
    progress = resend(desk, page, confirm="").url
    monkeypatch.setattr(imports, "_announce", lambda *arguments: 1 / 0)
    catch_up()
    assert "Nothing was imported" in desk.get(progress).text
    assert not Player.objects.exists()
