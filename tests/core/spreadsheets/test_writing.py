import io
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from clubs.spreadsheets import entry_header, read_entries, read_results, read_sheets, result_header
from core.spreadsheets.writing import write_csv, write_xlsx
from core.text.names import clean_name

both_formats = pytest.mark.parametrize("write", [write_csv, write_xlsx])


def test_csv_is_marked_as_utf8_and_runs_no_formula():
    assert write_csv(["name", "score"], [["=1+1", -8], ["رامي", None]]) == (
        "\ufeffname,score\r\n'=1+1,-8\r\nرامي,\r\n".encode()
    )


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    data = write_xlsx(
        ["name", "score"], [["=1+1", -8], ["x" * 30, 0]], title="A/B", right_to_left=True
    )
    sheet = load_workbook(io.BytesIO(data))["A B"]
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=1+1", "s"), (-8, "n")]
    assert (sheet.freeze_panes, sheet.sheet_view.rightToLeft) == ("A2", True)
    assert sheet.column_dimensions["A"].width == 33


def test_xlsx_keeps_each_kind_of_value_in_its_own_column():
    evening = datetime.fromisoformat("2024-02-01T20:30")
    row = [evening.date(), evening, None, Decimal("7.5"), 1, True, " <&> "]
    sheet = load_workbook(io.BytesIO(write_xlsx("abcdefg", [row, ["-x"]]))).active
    values = [evening.replace(hour=0, minute=0), *row[1:]]
    assert [cell.value for cell in sheet[2]] == values
    assert [cell.data_type for cell in sheet[2]] == ["d", "d", "n", "n", "n", "b", "s"]
    assert (sheet["A3"].quotePrefix, sheet["G2"].quotePrefix) == (True, False)


@both_formats
@given(name=st.text(max_size=20).map(clean_name) | st.text("'=+-@\",;_x0D#", max_size=8))
@example(name="'=1+1")
@example(name="_x000D_")
@example(name="_x005F_x000D_")
def test_any_name_comes_back_as_it_was_written(write, name):
    rows = read_sheets(write(entry_header(), [[name, "Rami", "Omar"]]))[0].rows
    assert rows[1].cells == (name, "Rami", "Omar")


@both_formats
@pytest.mark.parametrize("arabic", [False, True])
def test_exports_import_again_in_either_language(write, arabic):
    moment = datetime.fromisoformat("2024-02-01T20:30:00.123456+03:00")
    row = [moment, "=1+1", "@Omar", "-Lina", "وليد", -8, 41, "a"]
    (result,) = read_results(write(result_header(arabic=arabic), [row])).rows
    assert [
        result.played_at(None),
        *result.side_a,
        *result.side_b,
        result.score_a,
        result.score_b,
        result.winner,
    ] == row
    (entry,) = read_entries(write(entry_header(arabic=arabic), [["+A", "1. B", "C & D"]])).rows
    assert (entry.team, entry.players) == ("+A", ("1. B", "C & D"))
