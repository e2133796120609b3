"""What an import asks, warns of and remembers."""

import json
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from clubs.models import Club, Membership
from tests.markup import flat
from tests.pages import OpenPage
from tests.rankings.history import HEADER, ROW, file_of, play

DUTCH = "Datum,Wij A,Wij B,Zij A,Zij B,Wij,Zij"
ROLES = dict(zip(HEADER.split(","), DUTCH.split(","), strict=True))


def remarks(answer, kind):
    return [(each["row"], each["detail"]) for each in answer.json()[kind]]


def with_columns(columns):
    return f"game=tarneeb&columns={quote(json.dumps(columns))}"


def test_every_problem_is_listed_in_the_files_order(send):
    answer = send(
        file_of(
            ROW.replace("43", "99999"),
            ROW,
            "someday,Rami,Omar,Lina,Dana,many,0",
            ROW.replace("Omar", "Rami"),
        )
    )
    problems = remarks(answer, "problems")
    assert [row for row, _detail in problems] == [2, 4, 4, 5]
    assert answer.json()["detail"] == problems[0][1]
    assert answer.json()["headings"] == HEADER.split(",")


def test_a_file_that_cannot_be_opened_is_refused_in_the_same_shape(send):
    answer = send(b"%PDF-1.7").json()
    assert (answer["problems"], answer["headings"]) == (
        [{"row": 1, "detail": answer["detail"]}],
        [],
    )


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("2024-10-26,Rami,Omar,Lina,Dana,410,20", "410 to 20 is an odd score"),
        ("2024-10-26,Rami,Omar,Lina,Dana,4,20", "4 to 20 is an odd score"),
        ("{soon},Rami,Omar,Lina,Dana,41,20", "is in the future"),
        ("2024-10-26,Ramy,Omar,Lina,Dana,41,20", "Ramy is new, and one letter from Rami"),
        ("2024-10-26,Sami/Nour,Omar,Lina,Dana,41,20", "Is that one person's name?"),
        (ROW, "the same as the one above"),
    ],
)
def test_what_is_odd_but_possible_is_imported_with_a_warning(club, send, row, warning):
    play(club, hours=0)
    answer = send(file_of(ROW, row.format(soon=timezone.now().date() + timedelta(days=30))))
    ((number, detail),) = remarks(answer, "warnings")
    assert (answer.json()["added"], number) == (2, 3)
    assert warning in detail


def test_a_slip_is_noticed_among_names_that_are_all_new(send):
    rows = [ROW.replace("43", str(score)) for score in range(41, 46)]
    ((number, detail),) = remarks(send(file_of(*rows, ROW.replace("Omar", "Omra"))), "warnings")
    assert (number, "Omra is new, and one letter from Omar" in detail) == (7, True)


def test_a_clubs_columns_are_remembered_once_imported_and_for_it_alone(club, send, organiser):
    def again(to=club):
        return send(file_of(ROW.replace("25", "26"), header=DUTCH), to=to).status_code

    send(file_of(ROW, header=DUTCH), f"{with_columns(ROLES)}&dry_run=true")
    assert again() == 400
    send(file_of(ROW, header=DUTCH), with_columns(ROLES))
    assert again() == 200
    other = Club.objects.create(slug="other")
    Membership.objects.create(club=other, account=organiser, role="organiser")
    assert again(other) == 400


@pytest.mark.parametrize("columns", ["{", "[]", '{"a1": []}', '{"a1": "\\ud800"}', "[" * 5000])
def test_columns_that_are_not_an_object_of_headings_are_refused(send, columns):
    answer = send(file_of(ROW), f"game=tarneeb&columns={quote(columns)}")
    assert (answer.status_code, answer.json()["detail"][:8]) == (400, "columns:")


def test_a_row_can_be_left_out_and_its_date_still_holds_below_it(club, send):
    rows = file_of(ROW, "2024-10-26,Rami,Omar,Lina,Dana,lots,1", ROW[10:])
    assert "Give row numbers" in send(rows, "game=tarneeb&leave_out=3-1").json()["detail"]
    skipped = send(rows, "game=tarneeb&leave_out=2-3").json()["skipped"]
    assert [(each["row"], each["reason"]) for each in skipped] == [
        (n, "as you asked") for n in (2, 3)
    ]
    assert club.matches.get().played_at.day == 26


def test_the_limit_on_rows_to_leave_out_is_on_their_text_and_not_their_number(send):
    assert send(file_of(ROW, ROW), "game=tarneeb&leave_out=3-5000").json()["added"] == 1
    too_long = send(file_of(ROW), "game=tarneeb&leave_out=" + "3," * 1001).json()["detail"]
    assert "2000 characters" in too_long


def test_a_remark_that_casts_doubt_on_its_row_is_a_warning(send):
    answer = send(file_of(f"{ROW},just a friendly", header=f"{HEADER},notes"))
    assert "is marked “just a friendly”" in remarks(answer, "warnings")[0][1]


def test_an_encoding_can_be_named(send):
    content = file_of(ROW.replace("Rami", "Ağa Işık")).encode("cp1254")
    assert send(content, "game=tarneeb&encoding=cp1254").json()["new_players"][0] == "Ağa Işık"
    assert "not an encoding" in send(content, "game=tarneeb&encoding=punycode").json()["detail"]


def test_each_game_takes_its_own_rows_from_a_file_of_several(club, send):
    games = {"tarneeb": "طرنيب", "arbaa_turub": "Arba Turub", "forty_one": "400"}
    rows = [f"{name},{ROW[:-5]}{n + 1},0,a" for n, name in enumerate(games.values())]
    for game in games:
        send(file_of(*rows, header=f"game,{HEADER},winner"), f"game={game}")
    assert list(club.matches.order_by("pk").values_list("game", "total_a")) == [
        ("tarneeb", 1),
        ("arbaa_turub", 2),
        ("forty_one", 3),
    ]


def test_41_needs_its_winner_and_keeps_one_with_the_lower_sum_through_an_export(api, club, send):
    row = "2024-10-25,Rami,Omar,Lina,Dana,45,70"
    assert "does not say who won" in send(file_of(row), "game=forty_one").json()["detail"]
    imported = send(file_of(f"{row},a", header=f"{HEADER},winner"), "game=forty_one").json()
    export = api.get(f"clubs/{club.slug}/results.csv?game=forty_one").content
    club.matches.all().delete()
    assert (imported["warnings"], send(export, "game=forty_one").json()["added"]) == ([], 1)
    assert list(club.matches.values_list("total_a", "total_b", "winner")) == [(45, 70, "a")]


class TestPage:
    @pytest.fixture
    def post(self, club, desk):
        """post(page, ...) sends that page's form with these changes, as a browser would."""
        url = f"/c/{club.slug}/results/import/"
        return lambda page=None, **changes: OpenPage(desk, url, page, having="seen").save(**changes)

    def test_a_changed_role_is_previewed_before_it_is_stored(self, club, post, catch_up):
        swapped = {"role6": "score_b", "role7": "score_a", "confirm": ""}
        again = post(post(text=file_of(ROW)), **swapped)
        assert again.status_code == 200
        assert post(again, confirm="").status_code == 302
        catch_up()
        assert tuple(club.matches.get().totals) == (-8, 43)

    def test_roles_outlast_a_mended_file_but_not_one_with_other_headings(self, post):
        def file(text):
            return SimpleUploadedFile("old.csv", text.encode())

        asked = post(file=file(file_of(ROW.replace("Omar", "Rami"), header=DUTCH)))
        assert "not sure what each column holds" in asked.text
        refused = post(asked)
        assert "Rami is named twice" in refused.text
        assert "1 new match" in flat(post(refused, file=file(file_of(ROW, header=DUTCH))).text)
        other = post(refused, file=file(file_of(ROW, header=DUTCH.replace("Datum", "Dag"))))
        assert "not sure what each column holds" in other.text

    @pytest.mark.parametrize(
        ("roles", "cause"),
        [
            ({"role3": "a1"}, "Two columns are set as “Side A: player 1”"),
            ({"role7": ""}, "No column is set as “Side B: score”"),
        ],
    )
    def test_roles_that_cannot_be_read_are_named_as_the_page_names_them(self, post, roles, cause):
        assert cause in post(post(text=file_of(ROW)), **roles).text

    def test_a_row_with_a_problem_can_be_ticked_to_leave_it_out(self, club, post, catch_up):
        refused = post(text=file_of(ROW, ROW.replace("Omar", "Rami")))
        assert 'name="skip" value="3"' in flat(refused.text)
        post(post(refused, skip="3"), confirm="")
        catch_up()
        assert club.matches.count() == 1

    def test_columns_and_dates_are_asked_about_together(self, post):
        asked = post(text=file_of("01/02/2024" + ROW[10:], header=DUTCH))
        assert "not sure what each column holds" in asked.text
        assert "day/month or month/day" in asked.text
        assert "1 February 2024" in post(asked, date_order="dmy").text

    def test_it_asks_for_a_date(self, club, post, catch_up):
        asked = post(text=file_of(ROW[11:], header=HEADER[5:]))
        assert "Row 2 has no date" in asked.text
        post(post(asked, date="2024-01-31"), confirm="")
        catch_up()
        assert str(club.matches.get().played_at.date()) == "2024-01-31"

    def test_a_ticked_row_replaces_the_stored_score(self, club, post, send, catch_up):
        send(file_of(ROW))
        offered = post(text=file_of(ROW.replace("-8", "8")))
        assert 'name="replace" value="2"' in flat(offered.text)
        post(offered, replace="2", confirm="")
        catch_up()
        assert tuple(club.matches.get().totals) == (43, 8)
