"""What a file holds once its format no longer matters."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.text.names import MAX_NAME_LENGTH, clean_name, name_key, tidy

T = TypeVar("T")

_FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)")
_LOST_LETTERS = re.compile(r"\?\?[? ]+|.*\ufffd.*")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    def cell(self, index: int | None) -> str:
        return self.cells[index].strip() if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that are not empty. Only a workbook's sheet has a name, only text a delimiter."""

    rows: list[Row]
    name: str = ""
    delimiter: str = ""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row left out: a title or a note, or else a repeat of the row `repeats`."""

    row: int
    text: str
    repeats: int | None = None


@dataclass(frozen=True, slots=True)
class Reading(Generic[T]):
    rows: list[T]
    skipped: list[Skipped]


def excerpt(text: str) -> str:
    """Enough of a cell to recognise it in a message."""
    return tidy(text[:60]) + ("…" if len(text) > 60 else "")


def skip(row: Row, *, repeats: int | None = None) -> Skipped:
    return Skipped(row.number, excerpt(row.text), repeats)


def read_name(text: str, row: int) -> str:
    try:
        return clean_name(text)
    except Invalid:
        raise Invalid(
            _("Row %(row)s: a name has at most %(limit)s characters; “%(text)s” is longer."),
            row=row,
            limit=MAX_NAME_LENGTH,
            text=excerpt(text),
        ) from None


def read_player(text: str, row: int) -> str:
    name = read_name(text, row)
    if _FORMULA_ERROR.fullmatch(name):
        raise Invalid(
            _("Row %(row)s: “%(text)s” is a formula's error, not a name."), row=row, text=name
        )
    if _LOST_LETTERS.fullmatch(name):
        raise Invalid(
            _(
                "Row %(row)s: the letters of “%(text)s” were lost when the file was saved. "
                "Save the original as xlsx or as CSV UTF-8."
            ),
            row=row,
            text=name,
        )
    return name


# A history repeats the same few names many thousands of times.
player_key = lru_cache(maxsize=8192)(name_key)


def check_different(players: tuple[str, ...], row: int) -> None:
    keys = [player_key(player) for player in players]
    if len(set(keys)) < len(keys):
        twice = next(name for name, key in zip(players, keys, strict=True) if keys.count(key) > 1)
        raise Invalid(
            _("Row %(row)s: %(name)s is named twice. If they are two people, add a family name."),
            row=row,
            name=twice,
        )
