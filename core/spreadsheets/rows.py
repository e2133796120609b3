"""What a file holds once its format no longer matters."""

import re
from dataclasses import dataclass

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.limits import MAX_ROWS
from core.text.names import tidy, whole_number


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
    """The rows that are not empty. Only a workbook's sheet has a name, only text a delimiter.

    `encoding` is the one that a text file was read in.
    """

    rows: list[Row]
    name: str = ""
    delimiter: str = ""
    encoding: str = ""


def excerpt(text: str) -> str:
    """Enough of a cell to recognise it in a message."""
    return tidy(text[:60]) + ("…" if len(text) > 60 else "")


def row_numbers(text: str) -> list[int]:
    """From “6, 9-11”."""
    numbers: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace("،", ",").replace(",", " ").split():
        ends = [whole_number(end) or 0 for end in part.split("-")]
        if len(ends) > 2 or not 0 < ends[0] <= ends[-1] <= ends[0] + MAX_ROWS - len(numbers):
            message = _("Give row numbers such as 6, 9-11, not “%(text)s”.")
            raise Invalid(message, text=excerpt(part))
        numbers.update(range(ends[0], ends[-1] + 1))
    return sorted(numbers)
