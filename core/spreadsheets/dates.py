"""Dates and times as people write them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from itertools import chain, pairwise
from typing import Literal

from babel.dates import get_day_names, get_month_names

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.rows import excerpt
from core.text.names import search_key, tidy

DateOrder = Literal["dmy", "mdy"]

_YEARS = range(1900, 2100)
_LEAP_YEAR = 2000
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.]*(Z|[-+][\d:]+)?)?|\d{8}(T\d{4,6}Z?)?")
_SERIAL = re.compile(r"\d{5}([.,٫]\d+)?")
_TIME = re.compile(
    r"(?:(?<=\d)T)?(?<!\d)(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?=\s?[ap]m\b))"
    r"\s*(?:(?P<half>[ap]\.?m\.?|صباحاً?|صباحًا|مساءً?|ص|م)(?!\w))?"
    r"\s*(?P<utc>(?:Z|UTC|GMT)(?![a-z]))?"
    r"(?:(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?$)?",
    re.IGNORECASE,
)
# Before a date in figures, one word is its weekday, in whatever language.
_WEEKDAY = re.compile(r"^[^\W\d_]+\W+(?=\d+[-/.]\d+[-/.]\d+\s*$)")
_WORD = re.compile(r"[^\W\d_]+")
_FILLERS = {
    "er",
    "le",
    "st",
    "nd",
    "rd",
    "th",
    "of",
    "at",
    "the",
    "tues",
    "thur",
    "thurs",
    "م",
    "يوم",
    "ساعه",
}
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")


class DateQuestion(Invalid):
    """Nothing is wrong with the row, but its date needs something that the file does not say."""


class DateOrderNeeded(DateQuestion):
    """No date shows whether the day or the month is first. Read again with `date_order=`.

    `text` is a date from the file, and `readings` what it would mean in each order.
    """

    def __init__(self, row: int, text: str, readings: dict[DateOrder, date]) -> None:
        super().__init__(
            _(
                "Row %(row)s: the date “%(text)s” could be day/month or month/day, and no other "
                "date settles it. Choose the order, or write the dates like 2024-12-31."
            ),
            row=row,
            text=text,
        )
        self.row, self.text, self.readings = row, text, readings


@dataclass(frozen=True, slots=True)
class Written:
    """What a cell means if the day comes first, and if the month does; None if nothing."""

    dmy: date | None
    mdy: date | None
    clock: time | None = None


class Dates:
    """All of a file's dates, each given with the first row that it stands in.

    `question` is set if the order of day and month is not settled, and the dates that depend on it
    then read as None. `year` is for the dates that have none.
    """

    def __init__(
        self, first_rows: dict[str, int], order: DateOrder | None, year: int | None = None
    ) -> None:
        if order not in (None, "dmy", "mdy"):
            raise Invalid(_("The date order is “dmy” or “mdy”, not “%(text)s”."), text=order)
        self._written = {text: each for text in first_rows if (each := _read(text))}
        yearless = {
            text: each
            for text in first_rows
            if text not in self._written and (each := _without_year(text, year or _LEAP_YEAR))
        }
        self._written |= yearless
        self.question: Invalid | None = None
        self._yearless = set(yearless)
        try:
            if first := next(iter(yearless), None):
                _check_year_given(first, first_rows[first], year)
            self._order = order or _settle(self._written, first_rows)
            _check_one_year(
                [(first_rows[text], getattr(each, self._order)) for text, each in yearless.items()]
            )
        except Invalid as question:
            self.question = question

    def read(self, text: str, row: int) -> tuple[date, time | None] | None:
        if (written := self._written.get(text)) is None:
            raise Invalid(
                _("Row %(row)s: “%(text)s” is not a date. Write it like 2024-12-31."),
                row=row,
                text=excerpt(text),
            )
        if self.question:
            sure = written.dmy == written.mdy and text not in self._yearless
            return (written.dmy, written.clock) if written.dmy and sure else None
        if (day := written.dmy if self._order == "dmy" else written.mdy) is None:
            raise Invalid(
                _("Row %(row)s: “%(text)s” is not a date in the order that was chosen."),
                row=row,
                text=excerpt(text),
            )
        return day, written.clock


def is_date(text: str) -> bool:
    return _read(text) is not None


def date_within(title: str) -> str:
    """The date in a title such as “Week 2: 14/3/2025”, or nothing."""
    words = re.split(r"[\s()]+|:(?!\d)", title[:100])[:8] if re.search(r"\d", title[:100]) else []
    ends = range(len(words), 0, -1)
    runs = [" ".join(words[start:end]) for end in ends for start in range(end)]
    whole = (run for run in runs if not run.isdecimal() and is_date(run))
    yearless = (run for run in runs if _month_key(run) and _without_year(run, _LEAP_YEAR))
    return next(chain(whole, yearless), "")


def read_time(text: str, row: int) -> time:
    with suppress(ValueError):
        if match := _TIME.fullmatch(_plain(text)):
            return _clock(match)
    raise Invalid(
        _("Row %(row)s: “%(text)s” is not a time. Write it like 20:30."),
        row=row,
        text=excerpt(text),
    )


def _without_year(text: str, year: int) -> Written | None:
    """“14-Mar”, or “14/3”, but not “March 2025”."""
    return None if re.search(r"\d{3}|:", text) else _read(f"{text} {year}")


def _check_year_given(text: str, row: int, year: int | None) -> None:
    if year is None:
        message = _("Row %(row)s: “%(text)s” has no year. Give any date in that year.")
        raise DateQuestion(message, row=row, text=excerpt(text))


def _check_one_year(days: list[tuple[int, date | None]]) -> None:
    """A jump from December to January, or back, shows that one year cannot be right for all."""
    for (_row, earlier), (row, later) in pairwise(days):
        if earlier and later and abs(later - earlier) > timedelta(days=183):
            message = _(
                "Row %(row)s seems to be in another year. Write the dates with their years."
            )
            raise Invalid(message, row=row)


def _settle(written: dict[str, Written], rows: dict[str, int]) -> DateOrder:
    day_first = next((text for text, each in written.items() if each.mdy is None), None)
    month_first = next((text for text, each in written.items() if each.dmy is None), None)
    if day_first and month_first:
        raise Invalid(
            _(
                "Row %(row)s has the day first (“%(text)s”), but row %(other_row)s has the month "
                "first (“%(other_text)s”). Write every date the same way."
            ),
            row=rows[day_first],
            text=excerpt(day_first),
            other_row=rows[month_first],
            other_text=excerpt(month_first),
        )
    if month_first:
        return "mdy"
    if not day_first:
        for text, each in written.items():
            if each.dmy and each.mdy and each.dmy != each.mdy:
                raise DateOrderNeeded(rows[text], excerpt(text), {"dmy": each.dmy, "mdy": each.mdy})
    return "dmy"


def _read(text: str) -> Written | None:
    with suppress(ValueError):
        written = _parse(text if _ISO.fullmatch(text) and text.isascii() else _plain(text))
        day = written.dmy or written.mdy
        if day and day.year in _YEARS:
            return written
    return None


def _plain(text: str) -> str:
    if len(text) > 100:
        raise ValueError(text)
    return "".join(str(unicodedata.decimal(char, char)) for char in tidy(text)).lstrip("'")


def _parse(text: str) -> Written:
    if iso := _ISO.fullmatch(text):
        moment = datetime.fromisoformat(text)
        return Written(moment.date(), moment.date(), moment.timetz() if iso.lastindex else None)
    if _SERIAL.fullmatch(text):
        days = float(re.sub("[,٫]", ".", text))
        moment = _EXCEL_EPOCH + timedelta(seconds=round(days * 86_400))
        return Written(moment.date(), moment.date(), moment.time() if days % 1 else None)
    clock = None
    if match := _TIME.search(text):
        clock, text = _clock(match), f"{text[: match.start()]} {text[match.end() :]}"
    text = _WEEKDAY.sub("", text)
    numbers = re.findall(r"\d+", text)
    if month := _month_key(text):
        day = _named_month(month, numbers)
        return Written(day, day, clock)
    first, second, last = numbers
    if len(first) == 4:
        day = _date(first, int(second), int(last))
        return Written(day, day, clock)
    return Written(
        _date(last, int(second), int(first)), _date(last, int(first), int(second)), clock
    )


def _named_month(month: str, numbers: list[str]) -> date | None:
    day, year = reversed(numbers) if numbers and len(numbers[0]) == 4 else numbers
    # In “mar. 4 févr.”, the first word is a Tuesday.
    number = _months().get(month) or _months().get(month.removeprefix("mar"), 0)
    return _date(year, number, int(day))


def _date(year: str, month: int, day: int) -> date | None:
    if len(year) == 2:
        year = ("20" if int(year) < 70 else "19") + year
    try:
        return date(int(year), month, day)
    except (ValueError, OverflowError):
        return None


def _clock(match: re.Match[str]) -> time:
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"][0] in "pPم" else 0)
    zone = UTC if match["utc"] else None
    if match["sign"]:
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        zone = timezone(-offset if match["sign"] == "-" else offset)
    return time(hour, minute, second, int((match["fraction"] or "").ljust(6, "0")[:6]), zone)


def _words(text: str) -> list[str]:
    return [search_key(word).removeprefix("ال") for word in _WORD.findall(text)]


def _month_key(text: str) -> str:
    return "".join(word for word in _words(text) if word not in _ignored_words())


@cache
def _ignored_words() -> set[str]:
    return _FILLERS | {
        word
        for locale in ("en", "fr", "ar")
        for width in _WIDTHS
        for name in get_day_names(width, locale=locale).values()
        for word in _words(name)
    } - {"mar"}


@cache
def _months() -> dict[str, int]:
    return {"sept": 9} | {
        _month_key(name): number
        for locale in ("en", "fr", "ar", "ar_LB", "ar_DZ", "ar_MA")
        for width in _WIDTHS
        for number, name in get_month_names(width, locale=locale).items()
    }
