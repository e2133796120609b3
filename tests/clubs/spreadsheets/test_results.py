import csv
from datetime import UTC, date

import pytest

from clubs.spreadsheets import ResultRow, read_results
from core.errors import Invalid
from core.spreadsheets.dates import DateOrderNeeded
from tests.shared_data import shared_path

HEADER = "date;a1;a2;b1;b2;score_a;score_b;winner;forecast_a\n"


def line(day="2024-01-05", score="41", winner="", b2="Dana"):
    return f"{day};Rami;Omar;Lina;{b2};{score};20;{winner};0.5\n"


def one(**cells):
    return read_results(HEADER + line(**cells)).rows[0]


def days(*written, **options):
    return [
        str(row.day) for row in read_results(HEADER + "".join(map(line, written)), **options).rows
    ]


def test_identical_rows_are_two_matches_in_the_files_order():
    reading = read_results("History\n" + HEADER + line() + "\n" + line() + "Total;;;;;82;40")
    assert reading.rows == [
        ResultRow(row, date(2024, 1, 5), None, ("Rami", "Omar"), ("Lina", "Dana"), 41, 20, "a")
        for row in (3, 5)
    ]
    assert [skipped.row for skipped in reading.skipped] == [1, 6]


@pytest.mark.parametrize(
    "text",
    [
        "2024-10-25",
        "2024/10/25",
        "20241025",
        "25/10/2024",
        "10/25/24",
        "25.10.24",
        "25-Oct-24",
        "Friday, October 25th, 2024",
        "٢٥/١٠/٢٠٢٤",
        "٢٠٢٤-١٠-٢٥",
        "45590",
        "الجمعة ٢٥ أكتوبر ٢٠٢٤م",
        "25 تشرين الأول 2024",
        "25 تشرين اول 2024",
        "25\u200f/10\u200f/2024",
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert (one(day=text).day, one(day=text).clock) == (date(2024, 10, 25), None)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2024-10-25", "12:00:00+00:00"),
        ("2024-10-25T00:00:00", "00:00:00+00:00"),
        ("2024-10-25 20:30:00.250000+03:00", "20:30:00.250000+03:00"),
        ("45590.75", "18:00:00+00:00"),
        ("10/25/2024 8:30 PM", "20:30:00+00:00"),
        ("8:30:00 م 2024/10/25", "20:30:00+00:00"),
        ("2024/10/25 12:05:00 AM GMT+3", "00:05:00+03:00"),
        ("25 Oct 2024 at 8pm", "20:00:00+00:00"),
    ],
)
def test_a_time_and_its_offset_are_kept(text, moment):
    assert one(day=text).played_at(UTC).isoformat() == f"2024-10-25T{moment}"


def test_one_date_settles_the_order_for_the_whole_file():
    assert days("1/2/2024", "13/2/2024") == ["2024-02-01", "2024-02-13"]
    assert days("1/2/2024", "2/13/2024") == ["2024-01-02", "2024-02-13"]
    assert days("2/2/2024") == ["2024-02-02"]


def test_an_unsettled_order_is_asked_for():
    with pytest.raises(DateOrderNeeded) as asked:
        days("2024-02-25", "1/2/2024")
    assert asked.value.row == 3
    assert asked.value.readings == {"dmy": date(2024, 2, 1), "mdy": date(2024, 1, 2)}
    assert days("1/2/2024", date_order="mdy") == ["2024-01-02"]
    with pytest.raises(Invalid, match=r"Row 2: .* order that was chosen"):
        days("13/2/2024", date_order="mdy")


@pytest.mark.parametrize(
    "text", ["-8", "−8", "– 8", "8-", "(8)", "-٨", "\u061c-٨", "-8,0", "'-8", "سالب 8", "-8.0E+00"]
)
def test_a_negative_score_in_any_spelling(text):
    assert (one(score=text).score_a, one(score=text).winner) == (-8, "b")


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("B", "b"),
        ("الفريق ب", "b"),
        ("أ", "a"),
        ("Team 2", "b"),
        ("Dana & lina", "b"),
        ("draw", None),
    ],
)
def test_the_winner_column_outranks_the_totals(text, winner):
    assert one(winner=text).winner == winner


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + line("31/02/2024"), "Row 2: “31/02/2024” is not a date"),
        (HEADER + line("1445/03/02"), "is not a date"),
        (HEADER + line("13/2/2024") + line("2/13/2024"), "Row 2 has the day first .* row 3"),
        (HEADER + line(score="4.5"), "Row 2: a score is a whole number"),
        (HEADER + line(score="1.000"), "Row 2: a score is a whole number"),
        (HEADER + line(score=""), "Row 2 has nothing in the column “score_a”"),
        (HEADER + line(b2="rami"), "Row 2: Rami is named twice"),
        (HEADER + line(winner="Rami & Dana"), "Row 2: the winner"),
        (HEADER + line() + line().replace(";", ","), "Row 3"),
        (HEADER.replace("b2", "x") + line(), "no column “b2”"),
        (line(), "No header"),
    ],
)
def test_a_fault_names_its_row_and_cause(text, message):
    with pytest.raises(Invalid, match=message):
        read_results(text)


@pytest.mark.parametrize(
    "name",
    ["atp_doubles", "doppelkopf", "euchre", "foosball_large", "foosball_small", "three_of_spades"],
)
def test_real_histories_are_read_whole(name):
    path = shared_path(f"results/{name}.csv")
    assert [
        [str(row.day), *row.side_a, *row.side_b, str(row.score_a), str(row.score_b)]
        for row in read_results(path.read_bytes()).rows
    ] == list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:]
