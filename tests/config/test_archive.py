import pytest
from django.core.management import CommandError

from config.backups import archive
from config.backups.saving import back_up

ROWS = [[1, "Rami"], [2, "لينا\n"]]


@pytest.fixture
def file(tmp_path):
    with archive.writing_to(tmp_path / "backup.zip", [("clubs", "0001_initial")]) as writer:
        writer.add("clubs.player", ["id", "name"], ROWS)
    return tmp_path / "backup.zip"


def test_no_changed_byte_is_read_as_other_data(file):
    whole, expected, refused = file.read_bytes(), archive.checked(file), 0
    for place, byte in enumerate(whole):
        file.write_bytes(whole[:place] + bytes([byte ^ 0x55]) + whole[place + 1 :])
        try:
            backup = archive.checked(file)
        except CommandError:
            refused += 1
        else:  # the byte was one of the zip's own, such as a date
            assert (backup, list(backup.rows("clubs.player"))) == (expected, ROWS)
    assert refused > len(whole) / 2


@pytest.mark.parametrize("length", [0, 10, 200, -1])
def test_a_file_cut_short_is_refused(file, length):
    file.write_bytes(file.read_bytes()[:length])
    with pytest.raises(CommandError, match="is damaged, or is not a Kaboot backup"):
        archive.checked(file)


def test_a_later_format_asks_for_an_upgrade(file, monkeypatch):
    monkeypatch.setattr(archive, "FORMAT", 0)
    with pytest.raises(CommandError, match="newer Kaboot"):
        archive.checked(file)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nothing\.zip"):
        archive.checked(tmp_path / "nothing.zip")


def test_a_backup_never_lands_on_some_other_file(tmp_path):
    (tmp_path / "notes.txt").write_text("Rami owes Lina a tea")
    with pytest.raises(CommandError, match="exists and is not a backup"):
        back_up(tmp_path / "notes.txt")
