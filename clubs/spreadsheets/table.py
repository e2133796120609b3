"""A sheet with its header, and the role that each of its columns plays."""

import datetime
import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from core.errors import Invalid
from core.spreadsheets.dates import DateOrder
from core.spreadsheets.rows import Row, Sheet, excerpt
from core.text.names import name_key, tidy

MAX_COLUMNS = 500
_SAMPLE_ROWS = 200

Roles = dict[str, int]
"""The column that each role is in."""


@dataclass(frozen=True)
class Choices:
    """What the file's owner says about it, in place of a guess."""

    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    """0 for a file that has no headings."""
    columns: Mapping[str, str | None] | None = None
    """From role to heading, or to "#3" for the third column, or to None for no column."""
    date_order: DateOrder | None = None
    date: datetime.date | None = None
    """For rows with no date of their own, and none above them. It also gives a missing year."""
    game_called: str | None = None
    """What the column of games has for this one, if that is not one of its known names."""
    leave_out: Collection[int] | None = None
    """Row numbers."""


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: Row | None = None
    roles: Roles = field(default_factory=dict)
    doubt: Invalid | None = None
    """Why the roles are only a proposal, by which no row may be read."""
    sheet_names: Sequence[str] = ()
    warning: Invalid | None = None
    left_out: frozenset[int] = frozenset()
    subject: str = ""
    source_of_roles: Literal["guessed", "remembered", "chosen"] = "guessed"
    """“chosen” only if they would not have been found without being told."""

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows under the header."""
        start = self.header.number if self.header else 0
        return list(islice((row for row in self.sheet.rows if row.number > start), _SAMPLE_ROWS))

    @cached_property
    def headings(self) -> list[str]:
        """One for each column, all different: an empty or repeated one gains its number."""
        header = self.header or Row(0, ())
        width = min(max(len(row.cells) for row in (header, *self.sample)), MAX_COLUMNS)
        texts = [tidy(header.cell(index)[:200]) for index in range(width)]
        return [
            text if text and texts.count(text) == 1 else f"{text} #{number}".strip()
            for number, text in enumerate(texts, 1)
        ]

    @property
    def signature(self) -> str:
        """Equal for files with the same headings in the same order."""
        cells = self.header.cells if self.header else ()
        text = "\n".join(name_key(cell[:200]) for cell in cells[:MAX_COLUMNS]).rstrip()
        return hashlib.sha256(text.encode()).hexdigest()

    @property
    def columns(self) -> dict[str, str]:
        """The roles, as `Choices.columns` would give them."""
        return {role: self.headings[index] for role, index in self.roles.items()}

    def pinned(self, choices: Choices, roles: Iterable[str]) -> Choices:
        """The choices that open this very table again, leaving nothing to a guess."""
        return replace(
            choices,
            sheet=self.sheet.name or None,
            encoding=self.sheet.encoding or None,
            header_row=self.header.number if self.header else 0,
            columns=dict.fromkeys(roles) | {role: f"#{at + 1}" for role, at in self.roles.items()},
        )

    def heading(self, role: str) -> str:
        return excerpt(self.headings[self.roles[role]])

    def values(self, index: int) -> list[str]:
        """A column's first cells, less the empty ones and any that are alone in their row."""
        rows = [row for row in self.sample if len(row.filled) > 1] or self.sample
        return [text[:200] for row in rows if (text := row.cell(index))]

    def remarks(self, row: Row) -> list[str]:
        """The row's cells that have no role."""
        return [text for at in self._spare if (text := row.cell(at))]

    @cached_property
    def _spare(self) -> list[int]:
        return self.unused(self.roles)

    def unused(self, roles: Roles) -> list[int]:
        return [index for index in range(len(self.headings)) if index not in roles.values()]
