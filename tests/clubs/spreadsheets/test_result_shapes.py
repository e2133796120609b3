from datetime import date

import pytest

from clubs.spreadsheets import Choices, Game, Results, open_table, results_in

GAME = Game(("Tarneeb", "طرنيب"), ("41",), totals_decide=True)
TEAMS = {"cedars": ("Rami", "Omar"), "pines": ("Lina", "Dana")}
HEADER = "date,a1,a2,b1,b2,score_a,score_b"
ROW = "2025-03-14,Rami,Omar,Lina,Dana,41,-8"


def read(text, game=GAME, **chosen):
    choices = Choices(**chosen)
    return results_in(open_table(text, Results(game), choices), choices, game, TEAMS)


def told(reading):
    """Each match as: the day, the winners and their score, the losers and theirs."""
    assert list(map(str, reading.problems)) == []
    matches = []
    for row in reading.rows:
        sides = [(*row.side_a, row.score_a), (*row.side_b, row.score_b)]
        matches.append((str(row.day), *sides[:: 1 if row.winner == "a" else -1]))
    return matches


MATCH = ("2025-03-14", ("Rami", "Omar", 41), ("Lina", "Dana", -8))


@pytest.mark.parametrize(
    "text",
    [
        "Date,Team 1,Score,Team 2,Score\n2025-03-14,Rami / Omar,41,Lina / Dana,-8",
        "Date,Home,Away,Result\n2025-03-14,Pines,Cedars,-8:41",
        "Date,Home,Away,Score,Winner\n2025-03-14,Pines,Cedars,41 - -8,Away",
        "Date,Winners,Losers,Score\n2025-03-14,Rami and Omar,Lina and Dana,-8-41",
        "Date,Winners,,Losers,,Winning score,Losing score\n" + ROW,
        "Date,Team A,,Team B,,Score,\n,Player 1,Player 2,Player 1,Player 2,A,B\n" + ROW,
        "Day,Date,North,East,South,West,NS,EW\nFri,14/3/2025,Rami,Lina,Omar,Dana,41,-8",
        "Game,Date,Player,Partner,Opponent 1,Opponent 2,Us,Them\n1," + ROW,
        "a1,a2,b1,b2,score_a,score_b\nWeek 2: 14 March 2025\nRami,Omar,Lina,Dana,41,-8",
        "Friday 14/3/2025\na1,a2,b1,b2,score_a,score_b\nRami,Omar,Lina,Dana,41,-8",
        f"{HEADER}\n2025-03-14,Rami,Omar,Sami,Huda,-,-\n〃,〃,〃,Lina,Dana,41,-8",
        f"Type,{HEADER}\nTarnib,{ROW}\nTrix,{ROW}\n41,{ROW}\nChess,{ROW}",
        f"{HEADER}\n{ROW}\nTrix\n{ROW}",
        "Date,Side A,Side B,Score\nexample,Ann-Bo,Cy-Di,1:0\n2025-03-14,Rami-Omar,Lina-Dana,41:-8",
        "Date,Winner,Partner,Loser,Partner,Winning score,Losing score\n" + ROW,
        f"Variant,{HEADER}\nTarneeb 61,{ROW}\nTrix partners,{ROW}",
        f"{HEADER},Status\n{ROW},Played\n{ROW},Forfeit\n{ROW},ملغاة",
        f"{HEADER}\n{ROW}\n2025-03-14,Rami,0,Lina,Dana,41,0\nSeason total,,,,,82,-8",
        f"{HEADER}\n2025-03-14,Rami & Omar,,Lina (c),Dana (sub for Huda),41,-8",
        "Date,Team A,Team B,a1,a2,b1,b2,Score,Winner\n"
        "2025-03-14,Oaks,Elms,Lina,Dana,Rami,Omar,41:-8,Elms",
        "Date,Team,Opponent,Our score,Their score\n2025-03-14,Cedars,Pines,41,-8\n"
        "2025-03-14,Pines,Cedars,-8,41\n2025-03-14,Cedars,Pines,w/o,",
        "Match,Date,Player,Team,Score\n1,2025-03-14,Rami,A,41\n1,2025-03-14,Lina,B,-8\n"
        "1,2025-03-14,Omar,A,41\n1,2025-03-14,Dana,B,-8",
        "Date,Name,Points,Result\n2025-03-14,Lina,-8,L\n,Dana,-8,L\n,Rami,41,W\n,Omar,41,W",
    ],
)
def test_a_match_is_read_from_each_shape(text):
    assert told(read(text)) == [MATCH]


@pytest.mark.parametrize(
    "text",
    [
        "Nr,Datum,Ort,Wir A,Wir B,Sie A,Sie B,Wir,Sie\n1,14.3.2025,Bonn,Rami,Omar,Lina,Dana,41,-8\n"
        "2,14.3.2025,Bonn,Dana,Rami,Omar,Lina,0,0",
        ROW,
        "Date,Pair,Points\n2025-03-14,Rami & Omar,41\n,Lina & Dana,-8",
        "Date,Match,Player 1,Player 2,Score\n2025-03-14,1,Lina,Dana,-8\n,1,Rami,Omar,41",
        "Date,Home,Away,Score,Points A,Points B\n2025-03-14,Cedars,Pines,41:-8,3,0",
        "Date,Home,Away,Points A,Points B,Score A,Score B\n2025-03-14,Cedars,Pines,3,0,41,-8",
        f"Timestamp,Gespeeld,{HEADER[5:]}\n2025-03-15 10:00,{ROW}",
        "Fecha,Local,Visitante,Marcador\n2025-03-14,Rami & Omar,Lina & Dana,41:-8",
    ],
)
def test_unknown_columns_are_asked_about_with_a_proposal(text):
    asked = read(text)
    assert (asked.rows, len(asked.problems)) == ([], 1)
    assert told(read(text, columns=asked.table.columns)) == [MATCH]


def test_scores_and_dates_under_unknown_headings_are_not_passed_over():
    winners = "winner1,winner2,loser1,loser2"
    assert read(f"date,{winners},Voor,Tegen\n{ROW}").problems
    assert read(f"Datum,{winners},score_a,score_b\n{ROW}", date=date(2020, 1, 1)).problems


def test_each_row_that_is_left_out_has_its_reason():
    rows = ["Spring", "2025-03-14,Rami,,Lina,,41,0", ",Rami,?,Lina,Dana,41,0", ROW]
    reading = read("\n".join([HEADER, *rows, "TBD,Rami,Omar,Lina,Dana,,", ",Total,,,,123,-8"]))
    assert told(reading) == [MATCH]
    assert [(each.row, each.reason) for each in reading.skipped] == [
        (2, "a title or a note"),
        (3, "one against one"),
        (4, "a placeholder for a player"),
        (6, "not played"),
        (7, "a total"),
    ]


def test_a_date_that_is_given_yields_to_one_above_the_row():
    undated = ROW.removeprefix("2025-03-14")
    reading = read("\n".join([HEADER, undated, ROW, undated]), date=date(2025, 1, 1))
    assert [str(row.day) for row in reading.rows] == ["2025-01-01", "2025-03-14", "2025-03-14"]


def test_a_forgotten_date_is_a_warning_and_an_unreadable_subtitle_a_problem():
    undated = ROW.removeprefix("2025-03-14")
    assert "Row 7 has no date" in str(read("\n".join([HEADER, *[ROW] * 5, undated])).warnings[0])
    assert "Row 4: “Night 21/3”" in str(read(f"{HEADER}\n{ROW}\nNight 21/3\n{undated}").problems[0])


def test_a_game_whose_winners_may_have_less_needs_its_winner():
    game = Game(needs_winner=True)
    assert "Row 2 does not say who won" in str(read(f"{HEADER}\n{ROW}", game).problems[0])
    assert read(f"{HEADER},winner\n{ROW},b", game).rows[0].winner == "b"


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"north": "a1"}, "“north” is not a column's role"),
        ({"a1": "Nord"}, "no column “Nord”"),
        ({"a1": "b1", "a2": "b1"}, "two roles"),
        ({"score": "a1", "score_a": "a2"}, "“a1” and “a2” mean the same"),
        ({"score_b": None}, "no column “score_b”"),
    ],
)
def test_a_choice_that_does_not_fit_the_file_is_a_problem(columns, cause):
    assert cause in str(read(f"{HEADER}\n{ROW}", columns=columns).problems[0])


def test_games_under_names_of_the_clubs_own_are_asked_about():
    text = f"Game,{HEADER}\nT,{ROW}\nAT,{ROW}"
    asked = read(text)
    assert "“Game” may change what the rows mean" in str(asked.problems[0])
    assert told(read(text, columns=asked.table.columns, game_called="T")) == [MATCH]


def test_a_column_that_may_matter_is_still_a_warning_once_the_roles_are_set():
    reading = read(f"Hand,{HEADER}\n1,{ROW}", columns={"a1": "a1"})
    assert (told(reading), len(reading.warnings)) == ([MATCH], 1)


def test_a_winner_under_an_unknown_heading_is_asked_about_if_the_scores_disagree():
    rows = [f"{HEADER},Wer", f"{ROW},A", f"{ROW},A"]
    assert not read("\n".join(rows)).problems
    asked = read("\n".join([*rows, f"{ROW},B"]))
    assert (asked.rows, asked.table.columns["winner"]) == ([], "Wer")


def test_dates_with_no_year_take_the_one_given_unless_they_cross_into_another():
    def file(*days):
        return "\n".join([HEADER, *(day + ROW[10:] for day in days)])

    assert "“14-Mar” has no year" in str(read(file("14-Mar")).problems[0])
    assert told(read(file("14/3"), date=date(2025, 1, 1))) == [MATCH]
    assert "“March 21st” has no year" in str(read(file("14/3/25", "March 21st\n")).problems[0])
    crossing = read(file("20 Dec", "3 Jan"), date=date(2025, 1, 1))
    assert "Row 3 seems to be in another year" in str(crossing.problems[0])


def two_matches(heading, won, lost, scores="44-30"):
    rows = [f"Date,Us,Them,Score,{heading}", f"2025-03-14,Cedars,Pines,41-20,{won}"]
    return "\n".join([*rows, f"2025-03-15,Cedars,Pines,{scores},{lost}"])


ONE_EACH = [
    ("2025-03-14", ("Rami", "Omar", 41), ("Lina", "Dana", 20)),
    ("2025-03-15", ("Lina", "Dana", 44), ("Rami", "Omar", 30)),
]


@pytest.mark.parametrize("scores", ["44-30", "30-44"])
@pytest.mark.parametrize(
    "column",
    [
        ("W/L", "W", "L"),
        ("Won?", "Yes", "No"),
        ("Won", "1", "0"),
        ("Result", "beat", "lost to"),
        ("Loser", "Lina & Dana", "Rami & Omar"),
        ("الخاسر", "Pines", "Cedars"),
    ],
)
def test_a_column_that_says_who_won_is_heeded(column, scores):
    assert told(read(two_matches(*column, scores))) == ONE_EACH


@pytest.mark.parametrize("cells", [("beat", "lost to"), ("W", "L")])
def test_such_a_column_is_asked_about_under_any_heading_if_the_higher_score_comes_first(cells):
    text = two_matches("Uitslag", *cells)
    asked = read(text)
    assert (asked.rows, asked.table.columns["winner"]) == ([], "Uitslag")
    assert told(read(text, columns=asked.table.columns)) == ONE_EACH


def test_a_count_of_wins_does_not_say_who_won():
    assert told(read(two_matches("Won", "1", "2", "30-44"))) == ONE_EACH


def test_a_night_whose_date_is_written_once_goes_on_past_midnight():
    times = ["14/3/2025,9:30 pm", ",12:40 am", ",1:30 am", "21/3/2025,1:00 am", ",2:00 am"]
    rows = [f"{when},Cedars,Pines,41-{score}" for score, when in enumerate(times)]
    reading = read("\n".join(["Date,Time,Us,Them,Score", *rows]))
    assert [row.day.day for row in reading.rows] == [14, 15, 15, 21, 21]


def test_scores_with_no_players_beside_them_are_a_problem():
    reading = read("Date,Us,Them,Score\n2025-03-14,Cedars,Pines,41-20\n,,,30-44\n,,,42-11")
    assert (reading.skipped, [each.values["row"] for each in reading.problems]) == ([], [3, 4])


@pytest.mark.parametrize("points", [(42, 3, 30, 20), (45, 45, 50, 50)])
def test_where_each_player_scores_alone_partners_points_are_added_up_once(points):
    people = zip(("Rami,W", "Omar,W", "Lina,L", "Dana,L"), points, strict=True)
    text = "\n".join(["Date,Player,Result,Points", *(f"2025-03-14,{p},{n}" for p, n in people)])
    reading = read(text, Game(needs_winner=True, by_seat=True))
    assert told(reading) == [("2025-03-14", ("Rami", "Omar", 45), ("Lina", "Dana", 50))]
