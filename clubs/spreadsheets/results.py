"""A club's history: one finished match a row."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from typing import Literal

from clubs.spreadsheets.columns import Table, find_table, read_sheets, result_header
from clubs.spreadsheets.headings import RESULTS, heading_key
from clubs.spreadsheets.lists import split_names
from clubs.spreadsheets.rows import Reading, Skipped, check_different, player_key, read_player, skip
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.dates import DateOrder, read_dates, read_time
from core.spreadsheets.limits import check_rows
from core.spreadsheets.rows import Row, excerpt
from core.text.names import tidy

Winner = Literal["a", "b"] | None

_SEATS = ("a1", "a2", "b1", "b2")
_SCORES = ("score_a", "score_b")
_MINUS = "(?:[-−–—‐‑‒﹣－ـ]|minus|سالب|ناقص)"
# Three zeros after the mark could as well be thousands.
_DIGITS = r"(\d{1,6})(?:[.,٫](?:0{1,2}|0{4,}))?"
_POSITIVE = re.compile(rf"\+?{_DIGITS}")
_NEGATIVE = re.compile(rf"{_MINUS}{_DIGITS}|{_DIGITS}{_MINUS}|\(-?{_DIGITS}\)", re.IGNORECASE)
_EXPONENT = re.compile(r"[-+]?\d(\.\d+)?[eE][-+]?\d\d?")
_WINNER_WORDS: dict[Winner, str] = {
    "a": "a,1,team a,side a,team 1,الفريق أ,الفريق 1",
    "b": "b,2,team b,side b,team 2,الفريق ب,الفريق 2",
    None: "draw,drawn,tie,tied,تعادل",
}
_WINNERS = {
    heading_key(word): side for side, words in _WINNER_WORDS.items() for word in words.split(",")
}
_TOTALS = {heading_key(word) for word in ("total", "totals", "sum", "المجموع", "الإجمالي")}


@dataclass(frozen=True, slots=True)
class ResultRow:
    """`winner` is None for a draw. `clock` has a zone only if the file gave an offset."""

    row: int
    day: date
    clock: time | None
    side_a: tuple[str, str]
    side_b: tuple[str, str]
    score_a: int
    score_b: int
    winner: Winner

    def played_at(self, zone: tzinfo) -> datetime:
        """In `zone` unless the file says otherwise, and at noon if it gives no time."""
        clock = time(12) if self.clock is None else self.clock
        return datetime.combine(self.day, clock, clock.tzinfo or zone)


def read_results(
    source: bytes | str, *, date_order: DateOrder | None = None, sheet: str | None = None
) -> Reading[ResultRow]:
    """The matches in the file's order. Two identical rows are two matches."""
    table = find_table(read_sheets(source), RESULTS, _fit, sheet)
    reader = _MatchReader(table)
    skipped: list[Skipped] = []
    rows = []
    first_rows: dict[str, int] = {}
    for row in table.body(skipped):
        if reader.is_note(row):
            skipped.append(skip(row))
        else:
            rows.append(row)
            first_rows.setdefault(reader.required(row, reader.date), row.number)
    check_rows(len(rows))
    if not rows:
        raise Invalid(_("There are no results under the header."))
    dates = read_dates(first_rows, date_order)
    return Reading([reader.read(row, *dates[row.cell(reader.date)]) for row in rows], skipped)


def _fit(table: Table) -> int:
    return sum(column in table.columns for column in (*_SEATS, *_SCORES))


class _MatchReader:
    """Reads the rows of one table, each distinct name and score once."""

    def __init__(self, table: Table) -> None:
        if table.header is None:
            raise Invalid(
                _("No header was found. Put a row above the results with the columns %(columns)s."),
                columns=", ".join(result_header()[:-1]),
            )
        self.header = table.header
        self.date = self._place(table, "date", "timestamp", "time")
        self.seats = [self._place(table, column) for column in _SEATS]
        self.totals = [self._place(table, column) for column in _SCORES]
        self.time = None if table.index("time") == self.date else table.index("time")
        self.winner = table.index("winner")
        self.names: dict[str, str] = {}
        self.scores: dict[str, int] = {}
        self.winners: dict[str, Winner] = {}

    @staticmethod
    def _place(table: Table, *columns: str) -> int:
        index = table.index(*columns)
        if index is None:
            raise table.missing(columns[0])
        return index

    def is_note(self, row: Row) -> bool:
        """A subtitle, a remark or a line of totals."""
        if row.cell(self.seats[1]) or row.cell(self.seats[2]):
            return False
        first, *others = row.filled
        if heading_key(first) in _TOTALS:
            return True
        return not others and not first[0].isdigit() and len(re.findall("[,;\t]", first)) < 6

    def required(self, row: Row, index: int) -> str:
        if text := row.cell(index):
            return text
        raise self._empty(row, index)

    def _empty(self, row: Row, index: int) -> Invalid:
        return Invalid(
            _("Row %(row)s has nothing in the column “%(column)s”."),
            row=row.number,
            column=excerpt(self.header.cell(index)),
        )

    def read(self, row: Row, day: date, clock: time | None) -> ResultRow:
        a1, a2, b1, b2 = players = tuple([self._name(row, index) for index in self.seats])
        check_different(players, row.number)
        score_a, score_b = [self._score(row, index) for index in self.totals]
        if text := row.cell(self.time):
            clock = read_time(text, row.number)
        winner: Winner = None if score_a == score_b else "a" if score_a > score_b else "b"
        if (text := row.cell(self.winner)) not in ("", "-"):
            winner = self._winner(text, players, row.number)
        return ResultRow(row.number, day, clock, (a1, a2), (b1, b2), score_a, score_b, winner)

    def _name(self, row: Row, index: int) -> str:
        text = row.cell(index)
        if text not in self.names:
            if not (name := read_player(text, row.number)):
                raise self._empty(row, index)
            self.names[text] = name
        return self.names[text]

    def _score(self, row: Row, index: int) -> int:
        text = self.required(row, index)
        if text not in self.scores:
            self.scores[text] = _read_score(text, row.number)
        return self.scores[text]

    def _winner(self, text: str, players: tuple[str, ...], row: int) -> Winner:
        if text not in self.winners and (key := heading_key(text)) in _WINNERS:
            self.winners[text] = _WINNERS[key]
        if text in self.winners:
            return self.winners[text]
        keys = [player_key(name) for name in players]
        for names in ([text[:200]], split_names(text)):
            named = {player_key(name) for name in names}
            if named and named <= set(keys[:2]):
                return "a"
            if named and named <= set(keys[2:]):
                return "b"
        raise Invalid(
            _("Row %(row)s: the winner is “a”, “b”, “draw” or a player's name, not “%(text)s”."),
            row=row,
            text=excerpt(text),
        )


def _read_score(text: str, row: int) -> int:
    plain = tidy(text[:100]).removeprefix("'")
    plain = re.sub(r"(?<!\d) | (?!\d)", "", plain)
    if _EXPONENT.fullmatch(plain):
        plain = f"{float(plain):.15g}"
    if match := _POSITIVE.fullmatch(plain):
        return int(match[1])
    if match := _NEGATIVE.fullmatch(plain):
        return -int(match[1] or match[2] or match[3])
    raise Invalid(
        _("Row %(row)s: a score is a whole number such as 41 or -8, not “%(text)s”."),
        row=row,
        text=excerpt(text),
    )
