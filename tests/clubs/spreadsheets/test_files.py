import io
import zipfile
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.utils.datetime import MAC_EPOCH

from clubs.spreadsheets import SheetNeeded, read_entries, read_players, read_results, read_sheets
from core.errors import Invalid, Refusal, TooLarge
from core.spreadsheets.limits import MAX_BYTES, MAX_ROWS

TEXT = "team,player 1,player 2\nالأرز,رامي,Omar\n"
CELLS = [(1, ("team", "player 1", "player 2")), (2, ("الأرز", "رامي", "Omar"))]
SHEET = "xl/worksheets/sheet1.xml"


def cells(source):
    return [(row.number, row.cells) for row in read_sheets(source)[0].rows]


def workbook(epoch=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


BOOK = workbook(Teams=[row for _number, row in CELLS])
PARTS = unzipped(BOOK)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1256"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_way_of_saving_reads_alike(encoding, ending):
    for delimiter in ",;\t":
        for first in ("", f"sep={delimiter}\n"):
            text = first + TEXT.replace(",", delimiter)
            assert cells(text.replace("\n", ending).encode(encoding)) == CELLS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("مي", "cp1256"),
        ("Rami و Omar", "cp1256"),
        ("Hélène عمر", "cp1256"),
        ("José", "cp1252"),
        ("Élie", "cp1252"),
        ("João Conceição", "cp1252"),
        ("Çelik", "cp1252"),
        ("Þórður", "cp1252"),
        ("O’Neil", "cp1252"),
    ],
)
def test_one_name_is_enough_to_tell_the_encoding(name, encoding):
    assert cells(name.encode(encoding)) == [(1, (name,))]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "iso-8859-6", "windows-1256"])
def test_an_encoding_can_be_chosen_in_place_of_the_guess(encoding):
    assert read_sheets("رامي".encode(encoding), encoding=encoding)[0].rows[0].cells == ("رامي",)
    with pytest.raises(Invalid, match="“rot13” is not an encoding"):
        read_sheets(b"Rami", encoding="rot13")


def test_a_wrongly_guessed_encoding_gives_no_garbled_names():
    with pytest.raises(Invalid, match="Row 3: the letters"):
        read_players("name\nRami\nرامي\n".encode() + b"Ren\xe9e")
    with pytest.raises(Invalid, match="Row 2: the letters"):
        read_players("name\nرامي".encode("cp1256").decode("cp1252"))


def test_letters_outside_the_chosen_encoding_are_refused_with_their_row():
    with pytest.raises(Invalid, match="Row 3 has letters"):
        read_sheets(TEXT.encode() + b"Ren\xe9", encoding="utf-8")


def test_a_stray_cell_in_the_far_corner_is_read_without_filling_the_sheet():
    corner = b'<row r="1048576"><c r="XFD1048576"><v>2</v></c></row></sheetData>'
    book = zipped(PARTS | {SHEET: PARTS[SHEET].replace(b"</sheetData>", corner)})
    assert [(number, len(row)) for number, row in cells(book)] == [(1, 3), (2, 3), (2**20, 2**14)]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert cells('a,"two\nlines"\n\n,\n"Abu Ali" Haddad,b\n```') == [
        (1, ("a", "two\nlines")),
        (4, ("Abu Ali Haddad", "b")),
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "PDF files"),
        (b"\xd0\xcf\x11\xe0\xa1", "xls or ods"),
        (zipped({"content.xml": ""}), "ods"),
        (b"<html><table>", "HTML"),
        (BOOK[:-40], "damaged"),
        (zipped(PARTS | {SHEET: PARTS[SHEET][:-30]}), "damaged"),
        (zipped(PARTS | {SHEET: b'<!DOCTYPE a [<!ENTITY b "c">]>' + PARTS[SHEET]}), "damaged"),
        ('a,b\n"c,d\ne,f', "Row 2 opens a quotation"),
        ('a,b\n"c,d\n"e,f', "Row 2 opens a quotation"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_what_cannot_be_read_is_refused_with_its_cause(source, cause):
    with pytest.raises(Invalid, match=cause):
        read_sheets(source)


def test_files_past_a_limit_are_too_large():
    with pytest.raises(TooLarge, match="20 MB"):
        read_sheets(b"a" * (MAX_BYTES + 1))
    with pytest.raises(TooLarge, match="150000 rows"):
        read_sheets("a\n" * (MAX_ROWS + 100))
    with pytest.raises(TooLarge, match="unpacked"):
        read_sheets(zipped(PARTS | {SHEET: b" " * 9_000_000}))


@pytest.mark.parametrize("epoch", [None, MAC_EPOCH])
def test_a_workbook_keeps_its_dates_numbers_and_gaps(epoch):
    row = [date(2024, 2, 1), datetime.fromisoformat("2024-02-01T20:30"), None, -8, 41.0]
    assert cells(workbook(epoch, Results=[[], row])) == [
        (2, ("2024-02-01", "2024-02-01T20:30:00", "", "-8", "41"))
    ]


def test_the_visible_sheet_with_the_header_is_read():
    teams = [row for _number, row in CELLS]
    book = workbook(Notes=[["Bring cards"]], hidden=teams, Teams=teams)
    assert [entry.team for entry in read_entries(book).rows] == ["الأرز"]


def test_two_likely_sheets_are_a_question():
    book = workbook(Spring=[["name"], ["Rami"]], Autumn=[["name"], ["Omar"]])
    with pytest.raises(SheetNeeded) as asked:
        read_players(book)
    assert asked.value.sheets == ["Spring", "Autumn"]
    assert [player.name for player in read_players(book, sheet="autumn").rows] == ["Omar"]


def read_every_way(source):
    for read in (read_entries, read_players, read_results, lambda s: read_entries(s, size=1)):
        with suppress(Refusal):
            assert read(source).rows


PIECES = st.sampled_from(
    [
        *",;\t\n\r\"'&/:-.()[]و١²\x00\u200f\ud800",
        "\n",
        " ",
        "1",
        "12",
        "2024",
        "Rami",
        "Omar",
        "name",
        "players",
        "team",
        "May",
        "pm",
        "20:30",
        "+99",
        "sep=",
        "1. ",
        "[1:20] a: ",
        "✅",
    ]
)
SCRAPS = st.lists(PIECES, max_size=12).map("".join)


@given(st.binary() | st.text() | SCRAPS, st.sampled_from(["", TEXT, "name\n", "team,players\n"]))
@settings(max_examples=200)
def test_any_input_is_read_or_refused(tail, head):
    read_every_way((head.encode() if isinstance(tail, bytes) else head) + tail)


@given(SCRAPS, st.integers(0, 8))
@settings(max_examples=200)
def test_any_cell_of_a_result_is_read_or_refused(scrap, index):
    row = ["2024-01-05", "Rami", "Omar", "Lina", "Dana", "41", "8", "a", "20:30"]
    row[index] = '"' + scrap.replace('"', '""') + '"'
    read_every_way("date,a1,a2,b1,b2,score_a,score_b,winner,time\n" + ",".join(row))


@given(st.sampled_from([None, *PARTS]), st.integers(0, 10_000), st.binary(min_size=1, max_size=3))
@settings(max_examples=100)
def test_any_damage_to_a_workbook_is_read_or_refused(part, place, noise):
    data = PARTS[part] if part else BOOK
    place %= len(data)
    data = data[:place] + noise + data[place + len(noise) :]
    read_every_way(zipped(PARTS | {part: data}) if part else data)


def open_document(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Spring">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


@pytest.mark.parametrize("name", ["results.xls", "results.ods"])
def test_old_excel_and_open_document_files_are_read(name):
    content = (Path(__file__).parents[2] / "data" / name).read_bytes()
    (match,) = read_results(content).rows
    assert (match.row, str(match.day), match.clock) == (3, "2025-03-14", None)
    assert (match.side_a, match.score_a, match.score_b) == (("رامي", "Omar"), 41, -8)


def test_a_small_ods_file_that_repeats_its_cells_without_end_is_refused():
    def repeating(rows, columns):
        cell = f'table:number-columns-repeated="{columns}" office:value-type="float"'
        return open_document(
            f'<table:table-row table:number-rows-repeated="{rows}">'
            f'<table:table-cell {cell} office:value="7"/></table:table-row>'
        )

    assert [row.cells for row in read_sheets(repeating(2, 2))[0].rows] == [("7", "7")] * 2
    with pytest.raises(Invalid, match="too large"):
        read_sheets(repeating(1_000_000, 16_000))
