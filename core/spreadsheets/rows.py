"""What a file holds once its format no longer matters."""

from dataclasses import dataclass

from core.text.names import tidy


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
