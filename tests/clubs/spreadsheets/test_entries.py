import pytest

from clubs.spreadsheets import EntryRow, Skipped, read_entries, read_players
from core.errors import Invalid, TooLarge

HEADER = "team,player 1,player 2\n"


def entries(source, **options):
    return [(entry.team, *entry.players) for entry in read_entries(source, **options).rows]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "Cedars,Rami,Omar",
        "Spring cup, 2025\n\nPLAYER_2;Paid;Team Name;Player1\nOmar;yes;Cedars;Rami",
        "Timestamp,Team name *,Name of the first player,Player 2 (full name),Player 1 phone\n"
        "1/2/2025 10:00,Cedars,Rami,Omar,079",
        "اسم الفريق,اسم اللاعب الأول,اللاعب ٢\nCedars,Rami,Omar",
        "Team / الفريق,Player 1 / اللاعب الأول,Player 2 / اللاعب الثاني\nCedars,Rami,Omar",
        "Team,Your name,Partner's name\nCedars,Rami,Omar",
        "Name,Player A,Player B\nCedars,Rami,Omar",
        "Team,Players\nCedars,Rami & Omar",
        "Cedars,Rami,Omar",
        "Thursday cup\nCedars,Rami,Omar",
        "| team | player 1 | player 2 |\n|---|---|---|\n| Cedars | Rami | Omar |",
        "Team,Player one,Player two,Captain\nCedars,Rami,Omar,Omar",
        "1\tCedars\tRami\tOmar\t079 123 4567",
        "Team #,Team Name,Player #1,Player #2\n7,Cedars,Rami,Omar",
        "Cedars\tRami & Omar",
        "Cedars: Rami / Omar",
        "1) Cedars: Rami, Omar",
        "Cedars (Rami and Omar)",
        "Cedars - Rami + Omar",
        "Teams:\n• Cedars: Rami & Omar ✅",
    ],
)
def test_a_team_is_read_however_it_is_laid_out(text):
    assert entries(text) == [("Cedars", "Rami", "Omar")]


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("player 1,player 2\nRami,Omar", ("Rami", "Omar")),
        ("First name,Last name,Partner\nRami,Haddad,Omar", ("Rami Haddad", "Omar")),
        ("1. Rami & Omar", ("Rami", "Omar")),
        ("1️⃣ Abdul-Rahman - Sandy", ("Abdul-Rahman", "Sandy")),
        ("[25/12/2025, 20:15] Dana: Rami & Omar", ("Rami", "Omar")),
        ("24/12/2026, 19:01 - Dana: Rami & Omar", ("Rami", "Omar")),
        ("12/24/26, 7:01\u202fPM - Dana: 1. Rami & Omar", ("Rami", "Omar")),
        ("٢٤\u200f/١٢\u200f/٢٠٢٦، ٧:٠١ م - دانا: رامي و عمر", ("رامي", "عمر")),
        ("2️⃣ Rami & Omar (paid) ✅", ("Rami", "Omar")),
        ("Rami & Omar (Amman)", ("Rami", "Omar (Amman)")),
        ("رامي و عمر", ("رامي", "عمر")),
        ("١- رامي وعمر", ("رامي", "عمر")),
        ("وليد ووائل", ("وليد", "وائل")),
        ("رامي وليد وعمر وهبة", ("رامي وليد", "عمر وهبة")),
        ("رامي و وليد", ("رامي", "وليد")),
        ("رامي، عمر", ("رامي", "عمر")),
    ],
)
def test_a_pair_needs_no_team_name(line, players):
    assert entries(line) == [("", *players)]


def test_a_chat_list_loses_only_its_title_and_empty_places():
    reading = read_entries("بطولة الخميس والجمعة\n1. Rami & Omar\n2. Lina, Dana\n3.")
    assert reading.rows == [EntryRow(2, "", ("Rami", "Omar")), EntryRow(3, "", ("Lina", "Dana"))]
    assert reading.skipped == [Skipped(1, "بطولة الخميس والجمعة"), Skipped(4, "3.")]


@pytest.mark.parametrize("words", ["Bring cards and snacks", "See you at 7!", "نراكم الساعة ٧"])
def test_closing_words_are_not_a_team(words):
    reading = read_entries(f"1. Rami & Omar\n2. Lina & Dana\n{words}")
    assert len(reading.rows) == 2
    assert reading.skipped == [Skipped(3, words)]


@pytest.mark.parametrize(
    "pair", ["sami & nour k", "Sami Haddad and Nour", "سامي حداد و نور خوري", "sami, nour"]
)
def test_a_pair_added_without_a_number_is_still_a_team(pair):
    assert len(entries(f"1. Rami & Omar\n2. Lina & Dana\n{pair}")) == 3


def test_a_form_sent_twice_is_one_entry():
    reading = read_entries(HEADER + "Cedars,Rami,Omar\ncedars,Omar,RAMI")
    assert reading.rows == [EntryRow(2, "Cedars", ("Rami", "Omar"))]
    assert reading.skipped == [Skipped(3, "cedars", repeats=2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            HEADER + "Cedars,Rami,Omar\n\nPines,Lina,rami",
            r"Row 4: rami is already in the team Cedars \(row 2\)",
        ),
        (HEADER + "Cedars,Rami,Omar\nCedars,Lina,Dana", r"Row 3: another team .* \(row 2\)"),
        (HEADER + "Cedars,Rami,rami", "Row 2: Rami is named twice"),
        (HEADER + "Cedars,Haddad, Rami,Omar", "Row 2 has more cells"),
        (HEADER + "Cedars,????,Omar", "Row 2: the letters"),
        (HEADER + "Cedars,#REF!,Omar", "Row 2: .* formula's error"),
        (HEADER + "Cedars,Omar," + "x" * 81, "Row 2: a name has at most 80"),
        ("team,player 1\nCedars,Rami", "no column “player 2”"),
        ("player 1,player 2,Player_2\na,b,c", "mean the same"),
        ("Rami & Omar & Lina", "more than the two players"),
        (HEADER, "no entries"),
        ("Team\nCedars\nPines", "no column “player 1”"),
        ("Thursday Cup\nRami & Omar", "Row 1: .* a title or a player"),
        ("Seed,Players\ntop,Rami & Omar", "Row 2: a seed is a whole number"),
        ("Name,With\nRami,Omar\nLina,Dana", "no column “player 2”"),
    ],
)
def test_a_fault_names_its_row_and_cause(text, message):
    with pytest.raises(Invalid, match=message):
        read_entries(text)


def test_a_field_has_a_limit():
    with pytest.raises(TooLarge, match="2000 rows"):
        read_entries("".join(f"A{n}x & B{n}x\n" for n in range(2001)))


@pytest.mark.parametrize(
    "text",
    [
        "Rami Haddad\nوليد",
        "Rami Haddad, وليد",
        "Members\nName\nRami Haddad\nوليد",
        "Thursday\n1. Rami Haddad\n2. وليد",
        "Players\nPhone,Full Name\n079,Rami Haddad\n078,وليد",
        "الاسم\nRami Haddad\nوليد\nrami haddad",
        "First name,Last name\nRami,Haddad\nوليد,",
        "Rami Haddad,079 123\nوليد,078 456",
        HEADER + ",Rami Haddad,\n,وليد,",
        "team,player 1\n,Rami Haddad\n,وليد",
    ],
)
def test_a_list_of_names_gives_players_or_a_mixer(text):
    assert [player.name for player in read_players(text).rows] == ["Rami Haddad", "وليد"]
    assert entries(text, size=1) == [("", "Rami Haddad"), ("", "وليد")]


def test_a_mixer_takes_no_pairs():
    with pytest.raises(Invalid, match=r"Row 2: .* each enters alone"):
        read_entries(HEADER + "Cedars,Rami,Omar", size=1)


def test_two_columns_of_names_need_a_header():
    with pytest.raises(Invalid, match=r"Row 1: .* one name or several"):
        read_players("Haddad,Rami\nKhoury,Omar")


def test_stand_in_names_are_not_a_header():
    assert entries("Player 1\nPlayer 2", size=1) == [("", "Player 1"), ("", "Player 2")]


def test_a_team_may_leave_its_name_empty_in_a_table_without_a_header():
    assert entries("Cedars,Rami,Omar\n,Lina,Dana") == [
        ("Cedars", "Rami", "Omar"),
        ("", "Lina", "Dana"),
    ]


@pytest.mark.parametrize(
    ("text", "row", "name"),
    [
        (HEADER + "Cedars,Rami,", 2, "Rami"),
        ("Cedars,Rami,Omar\nPines,Lina", 2, "Lina"),
        ("رامي وليد", 1, "رامي وليد"),
        ("Cedars,,Omar\nPines,Lina,", 1, "Omar"),
        ("1. Rami & Omar\n2. Lina & N/A", 2, "Lina"),
        ("1. Rami & Omar\n2. Lina + 1", 2, "Lina"),
        ("Name,Partner\nLina,don't have one yet", 2, "Lina"),
        ("1. Rami & Omar\n2. Lina + ?", 2, "Lina"),
        ("1. Lina (needs a partner)\n2. Rami & Omar", 1, "Lina"),
        ("Name,Phone\nLina,079 123 4567", 2, "Lina"),
    ],
)
def test_someone_with_no_partner_is_a_single_and_a_warning(text, row, name):
    reading = read_entries(text)
    assert (row, (name,)) in [(entry.row, entry.players) for entry in reading.rows]
    assert str(reading.warnings[0]).startswith(f"Row {row}: {name} has no partner yet")


@pytest.mark.parametrize(
    "text",
    [
        "Team,Player\nCedars,Rami\nPines,Lina\nCedars,Omar\nPines,Dana",
        "Team,Name,Phone\nCedars,Rami,079\n,Omar,078\nPines,Lina,\n,Dana,",
        "1. *Rami & Omar*\n2. Lina & Dana",
        "1. Rami & Omar\n2. ~Sami & Huda~\n3. Ziad & Nour (cancelled)\n4. Lina & Dana",
        "Rank,Pair\n2,Lina - Dana\n1,Rami - Omar",
        "Group A\nRami x Omar paid\nGroup B\nLina w Dana\nWaiting list:\nSami & Huda",
        "Players,Status\nRami & Omar,\nSami & Huda,Withdrew\nLina & Dana,in\nZiad & Nour,Waitlist",
        "Team no,Name\n1,Rami\n1,Omar\n2,Lina\n2,Dana",
        "Seed,Pair\n,Lina / Dana\n1,Rami / Omar\nTotal,2",
        "Rami (079 123 4567) & Omar - omar@example.org\nLina ✅ & Dana ✅\nTotal: 2 teams",
        "1. Rami & Omar\n2. Lina & Dana\n3. TBD & TBD\n4. BYE",
        "Player 1 first name,Player 1 surname,Player 2 first name,Player 2 surname\n"
        "Rami,,Omar,\nLina,-,Dana,N/A",
    ],
)
def test_two_teams_are_read_from_each_shape(text):
    assert [entry[1:] for entry in entries(text)] == [("Rami", "Omar"), ("Lina", "Dana")]


@pytest.mark.parametrize(
    "text",
    [
        "Prénom,Nom\nRami,Haddad\nLina,Khoury",
        "Name,First name\nRami Haddad,Rami\nLina Khoury,Lina",
        "Members 2025\nMen\nRami Haddad\nWomen\nLina Khoury\n2 members",
    ],
)
def test_two_people_are_read_from_each_shape(text):
    assert [row.name for row in read_players(text).rows] == ["Rami Haddad", "Lina Khoury"]


def test_words_that_are_not_kept_as_a_name_are_a_warning():
    reading = read_entries(HEADER + "TBD,Rami,Omar\nPines,Lina,not sure")
    dropped = [each.values["text"] for each in reading.warnings if "text" in each.values]
    assert dropped == ["TBD", "Pines", "not sure"]


def test_a_family_name_may_be_any_word():
    assert read_players("First name,Last name\nAnn,Guest").rows[0].name == "Ann Guest"
