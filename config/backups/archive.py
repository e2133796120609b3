"""The backup file: a zip of one JSON Lines file for each table, and a manifest."""

import hashlib
import json
import lzma
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.metadata import version
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import Any, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils import timezone

from config.backups.rows import Row, encode

FORMAT = 1
"""Raise it only if the file's layout changes, and keep reading every earlier one."""
MANIFEST = "kaboot-backup.json"

Step = tuple[str, str]
"""A migration: its app and its name."""

# zipfile reports damage in many ways, depending on which byte was hit.
_UNPACKING = (BadZipFile, EOFError, OSError, RuntimeError, lzma.LZMAError, zlib.error)
_DAMAGE = (*_UNPACKING, AttributeError, KeyError, TypeError, ValueError)


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    sha256: str


class Writer:
    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped
        self.tables: dict[str, Table] = {}

    def add(self, label: str, columns: list[str], rows: Iterable[Row]) -> None:
        checksum, count = hashlib.sha256(), 0
        member = self._zip.open(_member(label), "w", force_zip64=True)
        with BufferedWriter(cast(Any, member), 2**16) as file:
            for line in map(encode, rows):
                file.write(line)
                checksum.update(line)
                count += 1
        self.tables[label] = Table(columns, count, checksum.hexdigest())


@contextmanager
def writing_to(file: Path, steps: Iterable[Step]) -> Iterator[Writer]:
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        yield (writer := Writer(zipped))
        manifest = {
            "format": FORMAT,
            "release": version("kaboot"),
            "made_at": timezone.now().isoformat(timespec="seconds"),
            "migrations": sorted(steps),
            "tables": {label: asdict(table) for label, table in writer.tables.items()},
        }
        zipped.writestr(MANIFEST, json.dumps(manifest, indent=1))


@dataclass(frozen=True)
class Backup:
    file: Path
    release: str
    made_at: str
    steps: frozenset[Step]
    tables: dict[str, Table]

    def rows(self, label: str) -> Iterator[Row]:
        with ZipFile(self.file) as zipped, zipped.open(_member(label)) as member:
            yield from map(json.loads, BufferedReader(cast(Any, member), 2**16))


def is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as zipped:
            return MANIFEST in zipped.namelist()
    except _DAMAGE:
        return False


def checked(file: Path) -> Backup:
    """Read the whole file through, so that damage is found before anything is changed."""
    try:
        opened = file.open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    try:
        with opened, ZipFile(opened) as zipped:
            backup = _described(file, json.loads(zipped.read(MANIFEST)))
            for label, table in backup.tables.items():
                with zipped.open(_member(label)) as member:
                    if hashlib.file_digest(cast(Any, member), "sha256").hexdigest() != table.sha256:
                        raise ValueError(f"the table {label} does not match its checksum")
    except _DAMAGE as error:
        raise damaged(file, error) from error
    return backup


def damaged(file: Path, cause: object) -> CommandError:
    return CommandError(f"{file} is damaged, or is not a Kaboot backup ({cause}). Nothing changed.")


def from_the_future(file: Path, release: str) -> CommandError:
    return CommandError(f"{file} was made by a newer Kaboot ({release}). Upgrade, then restore it.")


def _described(file: Path, manifest: dict[str, Any]) -> Backup:
    if manifest["format"] > FORMAT:
        raise from_the_future(file, manifest["release"])
    steps = frozenset((app, name) for app, name in manifest["migrations"])
    tables = {label: Table(**table) for label, table in manifest["tables"].items()}
    return Backup(file, manifest["release"], manifest["made_at"], steps, tables)


def _member(label: str) -> str:
    return f"{label}.jsonl"
