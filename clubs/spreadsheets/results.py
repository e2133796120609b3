"""A club's history: one finished match a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from clubs.spreadsheets.columns import open_table
from clubs.spreadsheets.contents import is_cancelled, is_example, is_placeholder, is_total
from clubs.spreadsheets.headings import Winner, heading_key
from clubs.spreadsheets.names import check_different, player_key, read_player
from clubs.spreadsheets.outcomes import OutcomeReader, empty_cell
from clubs.spreadsheets.pairs import split_names
from clubs.spreadsheets.player_rows import MATCH_ROLES, match_rows
from clubs.spreadsheets.reading import ASKED, CANCELLED, NOTE, PLACEHOLDER, TOTAL, Reading, Skipped
from clubs.spreadsheets.result_columns import Results
from clubs.spreadsheets.result_roles import Game, is_this_game, sides_in
from clubs.spreadsheets.scores import as_scores
from clubs.spreadsheets.table import Choices, Table
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.dates import DateOrder, DateQuestion, Dates, date_within, is_date, read_time
from core.spreadsheets.limits import check_rows
from core.spreadsheets.rows import Row, excerpt

Teams = Mapping[str, tuple[str, str]]
"""The players of each of the club's named teams, by its `name_key`."""

_HYPHENED_PAIR = re.compile(r"[^-]{3,80}-[^-]{3,80}")  # but not “Al-Nasr”
_DAWN = 6
_GAPS = frozenset("xX0")
_OPPONENT = ("opp", "against", "vs", "خصم")
_DITTO = frozenset(['"', '""', "''", "〃", "”", "//", "ditto", "same", "Same", "نفسه", "نفس اليوم"])


@dataclass(frozen=True, slots=True)
class ResultRow:
    """`winner` is None for a draw. `clock` has a zone only if the file gave an offset.

    Where the file says only who won, both scores are 0.
    """

    row: int
    day: date
    clock: time | None
    side_a: tuple[str, str]
    side_b: tuple[str, str]
    score_a: int
    score_b: int
    winner: Winner
    dated: bool = field(default=True, compare=False)
    """False if its day is the one that was given for rows with none."""

    @property
    def has_scores(self) -> bool:
        return bool(self.score_a or self.score_b)

    def played_at(self, zone: tzinfo) -> datetime:
        """In `zone` unless the file says otherwise, and at noon if it gives no time."""
        clock = time(12) if self.clock is None else self.clock
        return datetime.combine(self.day, clock, clock.tzinfo or zone)


class DateNeeded(DateQuestion):
    """Some rows have no date. Read again with `date=`."""

    def __init__(self, row: int) -> None:
        message = _("Row %(row)s has no date. Give the date for the rows that have none.")
        super().__init__(message, row=row)


def read_results(
    source: bytes | str, *, date_order: DateOrder | None = None, sheet: str | None = None
) -> Reading[ResultRow]:
    choices = Choices(sheet=sheet, date_order=date_order)
    return results_in(open_table(source, Results(Game()), choices), choices, Game()).sound()


def results_in(
    table: Table, choices: Choices, game: Game, teams: Teams | None = None
) -> Reading[ResultRow]:
    """The matches in the file's order. Two identical rows are two matches."""
    reading = Reading[ResultRow].of(table)
    if not table.doubt:
        _HistoryReader(reading, choices, game, teams or {}).read()
    elif not Results(game).missing(table, chosen=True):
        # So that all that must be asked is asked at once.
        trial = results_in(replace(table, doubt=None), choices, game, teams)
        reading.problems.extend(each for each in trial.problems if isinstance(each, DateQuestion))
    return reading.in_order()


class _Line(NamedTuple):
    """A row, with the date and the game that it has or that stand above it."""

    row: Row
    date: str
    game: str


class _HistoryReader:
    def __init__(
        self, reading: Reading[ResultRow], choices: Choices, game: Game, teams: Teams
    ) -> None:
        if choices.game_called:
            game = replace(game, names=(*game.names, choices.game_called))
        self.reading, self.choices, self.game, self.teams = reading, choices, game, teams
        self.table = table = reading.table
        by_player = "player" in table.roles
        self.roles = MATCH_ROLES if by_player else table.roles
        rows = _without_dittos(reading.body())
        if by_player:
            rows = match_rows(rows, reading, by_seat=game.by_seat)
        self.lines = list(self._lines(rows))
        check_rows(len(self.lines))
        self.sides = sides_in(self.roles)
        self.outcomes = OutcomeReader(table, self.roles, game, [line.row for line in self.lines])
        self.evening: date | None = None
        self.names: dict[str, str] = {}
        self.pairs: dict[str, list[str]] = {}

    def _lines(self, rows: Iterable[Row]) -> Iterator[_Line]:
        """A date or a game holds until the next, whether it is in a column or is a subtitle."""
        start = self.table.header.number if self.table.header else 0
        titles = [row.text for row in self.table.sheet.rows[:start] if row.number < start]
        day = "" if self.choices.date else next(filter(is_date, reversed(titles)), "")
        game = ""
        date_place, game_place = self.roles.get("date"), self.roles.get("game")
        for row in rows:
            first, *others = row.filled
            if is_total(first) or (others and first[0].isdigit() and is_total(others[0])):
                self.reading.skip(row, TOTAL)
            elif is_example(first):
                self.reading.skip(row, NOTE)
            elif not others and self._is_subtitle(row):
                # A subtitle whose date cannot be read must not leave the last night's standing.
                unread = day and not self.choices.date and re.search(r"\d\W\d|\d{4}", first)
                day = date_within(first) or (first if unread else day)
                game = first if is_this_game(first[:60], self.game) is not None else game
                self.reading.skip(row, NOTE)
            else:
                day, game = row.cell(date_place) or day, row.cell(game_place) or game
                yield _Line(row, day, game)

    def _is_subtitle(self, row: Row) -> bool:
        """Of a lone cell. It is not if it holds a whole row, or the scores in their own column."""
        scores = self.roles.get("score") and as_scores(row.cell(self.roles["score"]))
        return not scores and len(re.findall("[,;\t]", row.text[:400])) < 5

    def read(self) -> None:
        reading = self.reading
        played = []
        for line in self.lines:
            typed = self._typed_names(line.row)
            if reason := self._reason_to_skip(line, typed):
                reading.skip(line.row, reason)
            else:
                played.append((line, typed))
        if not played and not reading.problems:
            reading.problems.append(self._nothing_to_import())
        dated = [line for line in self.lines if line.row.number not in self.table.left_out]
        first_rows = {line.date: line.row.number for line in reversed(dated) if line.date}
        year = self.choices.date.year if self.choices.date else None
        dates = Dates(dict(reversed(first_rows.items())), self.choices.date_order, year)
        if dates.question:
            reading.problems.append(dates.question)
        undated = [line.row.number for line, _typed in played if not line.date]
        if undated and not self.choices.date:
            reading.problems.append(DateNeeded(undated[0]))
        for line, typed in played:
            self._read_line(line, typed, dates)
        self._warn_of_borrowed_dates([line for line, _typed in played])
        if self._names_opponents():
            _drop_other_views(reading)

    def _names_opponents(self) -> bool:
        roles = [role for role in self.sides[1] if role in self.table.roles]
        return any(heading_key(self.table.heading(role)).startswith(_OPPONENT) for role in roles)

    def _read_line(self, line: _Line, typed: list[str], dates: Dates) -> None:
        row, attempt = line.row, self.reading.attempt
        if self.roles is self.table.roles:
            self.reading.heed_remarks(row)
        when = attempt(dates.read, line.date, row.number) if line.date else None
        day, clock = when or (self.choices.date, None)
        if (text := row.cell(self.roles.get("time"))) and not is_placeholder(text):
            clock = attempt(read_time, text, row.number)
        if day and clock and self._is_past_midnight(row, day, clock):
            day += timedelta(days=1)
        players = attempt(self._players, row, typed)
        outcome = attempt(self.outcomes.read, row, players or tuple(typed))
        if outcome and not outcome.score_a and (words := self.outcomes.words_for_scores(row)):
            message = _("Row %(row)s: “%(text)s” is not a score, so only the winner is kept.")
            self.reading.warnings.append(Invalid(message, row=row.number, text=excerpt(words)))
        if day and players and outcome and (when or not line.date):
            a1, a2, b1, b2 = players
            self.reading.rows.append(
                ResultRow(row.number, day, clock, (a1, a2), (b1, b2), *outcome, bool(line.date))
            )

    def _is_past_midnight(self, row: Row, day: date, clock: time) -> bool:
        """A date that is written once a night is that of its evening."""
        if clock.hour >= 12:
            self.evening = day
        borrowed = not row.cell(self.roles.get("date"))
        return borrowed and day == self.evening and clock.hour < _DAWN and day < date.max

    def _typed_names(self, row: Row) -> list[str]:
        """Two for each side, empty where one is missing, or more if a cell has too many."""
        names = []
        for first, second, both in self.sides:
            if first in self.roles and second in self.roles:
                text, partner = row.cell(self.roles[first]), row.cell(self.roles[second])
                if partner:
                    names += [text, partner]
                    continue
            else:
                text = row.cell(self.roles[both])
            if text not in self.pairs:
                pair = list(self.teams.get(player_key(text[:200])) or split_names(text))
                if len(pair) == 1 and both in self.roles and _HYPHENED_PAIR.fullmatch(text):
                    pair = [name.strip() for name in text.split("-")]
                self.pairs[text] = pair + [""] * (2 - len(pair))
            names += self.pairs[text]
        return names

    def _reason_to_skip(self, line: _Line, typed: list[str]) -> str:
        if line.row.number in self.table.left_out:
            return ASKED
        if line.game and self.game.names and not is_this_game(line.game[:60], self.game):
            return _("another game")
        if not any(typed) and len(line.row.filled) == 1:
            return ""  # not a subtitle, so its missing players are a problem
        if any(map(is_total, typed)) or (not any(typed) and line is self.lines[-1]):
            return TOTAL
        if self.outcomes.is_unplayed(line.row):
            unscored = (
                _("no score") if self.outcomes.words_for_scores(line.row) else _("not played")
            )
            return unscored if any(typed) else NOTE
        if sum(map(bool, typed)) <= 1 and self.outcomes.has_no_scores(line.row):
            return NOTE
        if self.roles is self.table.roles and any(map(is_cancelled, self.table.remarks(line.row))):
            return CANCELLED
        named = [bool(name.strip("-–—")) for name in typed]
        if sum(named[:2]) == sum(named[2:]) == 1 and not any(map(is_placeholder, typed[::2])):
            return _("one against one")
        # Among real names, a cross is a gap, and a 0 is a formula's reference to one.
        gap = not _GAPS.isdisjoint(typed) and sum(len(name) > 2 for name in typed) > 1
        return PLACEHOLDER if gap or any(map(is_placeholder, typed)) else ""

    def _players(self, row: Row, typed: list[str]) -> tuple[str, ...]:
        if len(typed) > 4:
            raise Invalid(
                _("Row %(row)s: “%(text)s” is more than two players to a side."),
                row=row.number,
                text=excerpt(" / ".join(typed)),
            )
        for seat, text in enumerate(typed):
            if text not in self.names:
                if not (name := read_player(text, row.number)):
                    raise self._missing_player(row, seat)
                self.names[text] = name
        players = tuple([self.names[text] for text in typed])
        check_different(players, row.number)
        return players

    def _missing_player(self, row: Row, seat: int) -> Invalid:
        *two, both = self.sides[seat // 2]
        if two[seat % 2] in self.roles or not (text := row.cell(self.roles[both])):
            return empty_cell(self.table, two[seat % 2] if both not in self.roles else both, row)
        return Invalid(
            _("Row %(row)s: “%(text)s” is not two players, as in “Rami & Omar”, nor a club team."),
            row=row.number,
            text=excerpt(text),
        )

    def _nothing_to_import(self) -> Invalid:
        if not self.lines:
            return Invalid(_("There are no results under the header."))
        return Invalid(
            _(
                "No row is a finished match of this game between two pairs. "
                "Row %(row)s, for one, reads “%(text)s”."
            ),
            row=self.lines[0].row.number,
            text=excerpt(self.lines[0].row.text),
        )

    def _warn_of_borrowed_dates(self, lines: list[_Line]) -> None:
        """Where most rows have a date of their own, one without was more likely forgotten."""
        place = self.roles.get("date")
        bare = [line for line in lines if line.date and not line.row.cell(place)]
        if len(bare) < len(lines) / 4:
            message = _("Row %(row)s has no date, and takes the one above it: %(text)s.")
            self.reading.warnings.extend(
                Invalid(message, row=line.row.number, text=excerpt(line.date)) for line in bare
            )


def _drop_other_views(reading: Reading[ResultRow]) -> None:
    """Where each player or team has a row against its opponents, a match is there several times."""
    first_rows: dict[Hashable, list[int]] = defaultdict(list)
    kept, views = [], Counter[tuple[Hashable, str]]()
    for row in reading.rows:
        a = (frozenset(map(player_key, row.side_a)), row.score_a, row.winner == "a")
        b = (frozenset(map(player_key, row.side_b)), row.score_b, row.winner == "b")
        match, viewer = (row.day, row.clock, frozenset((a, b))), player_key(row.side_a[0])
        views[match, viewer] += 1
        if (nth := views[match, viewer]) > len(first_rows[match]):
            first_rows[match].append(row.row)
            kept.append(row)
        else:
            reading.skipped.append(
                Skipped(row.row, " & ".join(row.side_a), first_rows[match][nth - 1])
            )
    reading.rows[:] = kept


def _without_dittos(rows: Iterable[Row]) -> Iterator[Row]:
    above = Row(0, ())
    for row in rows:
        if not _DITTO.isdisjoint(row.cells):
            cells = (above.cell(at) or c if c in _DITTO else c for at, c in enumerate(row.cells))
            row = Row(row.number, tuple(cells))
        yield (above := row)
