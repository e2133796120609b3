"""What the readers share: their answer, and the checks on a name."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.rows import Row, excerpt
from core.text.names import MAX_NAME_LENGTH, clean_name, name_key

T = TypeVar("T")

_FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)")
# Question marks, or the accents and signs that Arabic turns into: no name is spelt with those.
_LOST_LETTERS = re.compile(r"^\?\?[? ]+$|\ufffd|[\xc0-\xff]{4}|[ÃØÙطظ][\xa1-\xaa\xac-\xba„…†]")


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
    if _LOST_LETTERS.search(name):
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
