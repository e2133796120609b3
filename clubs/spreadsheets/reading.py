"""What reading a file gives: its rows, and all that is left out, wrong or odd in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Generic, ParamSpec, Self, TypeVar

from clubs.spreadsheets.contents import casts_doubt
from clubs.spreadsheets.table import Table
from core.errors import Invalid, Refusal
from core.errors import gettext_noop as _
from core.spreadsheets.rows import Row, Sheet, excerpt

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")

NOTE = _("a title or a note")
TOTAL = _("a total")
PLACEHOLDER = _("a placeholder for a player")
ASKED = _("as you asked")
CANCELLED = _("cancelled or withdrawn")


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row left out: for a `reason` that is yet to be translated, or as a repeat of another."""

    row: int
    text: str
    repeats: int | None = None
    reason: str = field(default="", compare=False)


def row_of(remark: Refusal) -> int:
    """The row that a problem or a warning names; the first, if it is about the whole file."""
    row = remark.values.get("row")
    return row if isinstance(row, int) else 1


@dataclass(frozen=True)
class Reading(Generic[T]):
    """A problem stops the import. A warning is worded like one, and only shown."""

    rows: list[T]
    skipped: list[Skipped]
    problems: list[Invalid] = field(default_factory=list)
    warnings: list[Invalid] = field(default_factory=list)
    table: Table = field(default_factory=lambda: Table(Sheet([])))

    @classmethod
    def of(cls, table: Table) -> Self:
        problems, warnings = ([each] if each else [] for each in (table.doubt, table.warning))
        return cls([], [], problems, warnings, table)

    def object_to(self, row: Row, problem: Invalid) -> None:
        if row.number in self.table.left_out:
            self.skip(row, ASKED)
        else:
            self.problems.append(problem)

    def heed_remarks(self, row: Row) -> None:
        """Warn if a cell that has no role suggests that the row should not count."""
        if remark := next(filter(casts_doubt, self.table.remarks(row)), None):
            message = _("Row %(row)s is marked “%(text)s”. Leave it out if it should not count.")
            self.warnings.append(Invalid(message, row=row.number, text=excerpt(remark)))

    def skip(self, row: Row, reason: str) -> None:
        if row.text.isdecimal():
            reason = _("empty but for its number")
        self.skipped.append(Skipped(row.number, excerpt(row.text), reason=reason))

    def attempt(self, read: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R | None:
        """Note the problem, if there is one, and carry on to find the rest."""
        try:
            return read(*args, **kwargs)
        except Invalid as problem:
            self.problems.append(problem.with_traceback(None))
            return None

    def body(self) -> Iterator[Row]:
        """The rows under the header, less those that repeat it or do not fit it."""
        sheet, header = self.table.sheet, self.table.header
        if header is None:
            yield from sheet.rows
            return
        typed, width = sheet.delimiter not in ("", "\t"), len(header.cells)
        headings = {cell.casefold() for cell in header.filled}
        for row in sheet.rows:
            if row.number < header.number:
                self.skip(row, NOTE)
            elif row.number == header.number:
                continue
            elif _has_only(row, headings):
                self._skip_header(row, header)
            elif typed and 1 < width < len(row.cells) and "".join(row.cells[width:]).strip():
                message = _(
                    "Row %(row)s has more cells than the header. "
                    "Put quotation marks around a value that contains “%(delimiter)s”."
                )
                self.object_to(row, Invalid(message, row=row.number, delimiter=sheet.delimiter))
            else:
                yield row

    def _skip_header(self, row: Row, header: Row) -> None:
        if row.text.casefold() == header.text.casefold():
            self.skipped.append(Skipped(row.number, excerpt(row.text), header.number))
        else:
            message = _("Row %(row)s has the headings in another order. Import that part apart.")
            self.object_to(row, Invalid(message, row=row.number))

    def in_order(self) -> Self:
        self.skipped.sort(key=lambda each: each.row)
        self.problems.sort(key=row_of)
        self.warnings.sort(key=row_of)
        return self

    def sound(self) -> Self:
        """For a caller that has no use for more than the first problem."""
        if self.in_order().problems:
            raise self.problems[0]
        return self

    def copy(self) -> Self:
        """For a caller that has more problems and warnings to add."""
        return replace(self, problems=[*self.problems], warnings=[*self.warnings])

    def check(self) -> None:
        if self.in_order().problems:
            raise Refused(self.problems, self.table)


def _has_only(row: Row, headings: set[str]) -> bool:
    if row.cells[0] and row.cells[0].strip().casefold() not in headings:
        return False
    return {cell.casefold() for cell in row.filled} == headings


class Refused(Invalid):
    """Every problem of a file, in its order. As a sentence it is the first of them."""

    def __init__(self, problems: list[Invalid], table: Table) -> None:
        super().__init__(problems[0].message, **problems[0].values)
        self.problems, self.table = problems, table

    def details(self, translate: Callable[[str], str]) -> dict[str, object]:
        return {
            "problems": [
                {"row": row_of(each), "detail": each.sentence(translate)} for each in self.problems
            ],
            "headings": self.table.headings,
            "columns": self.table.columns,
        }
