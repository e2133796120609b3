"""Results and fixtures from one team's side."""

from dataclasses import dataclass

from scoring.models import Match
from scoring.rules import Side
from tournaments.selectors import Table
from tournaments.selectors.fixtures import is_overdue
from tournaments.selectors.series import result_of
from tournaments.tiebreaks import Result


@dataclass(frozen=True, slots=True)
class Outcome:
    ours: int
    theirs: int
    won: bool
    drawn: bool
    walkover: bool


@dataclass(frozen=True, slots=True)
class Fixture:
    table: Table
    opponents: str
    overdue: bool
    outcome: Outcome | None


def match_outcome(match: Match, side: Side | None) -> Outcome | None:
    result = result_of(match)
    return _outcome(result, result.totals, side) if result else None


def table_outcome(table: Table, side: Side | None) -> Outcome | None:
    """Once it counts. A series is told in matches won."""
    result = table.result if table.settled else None
    return _outcome(result, table.score, side) if result else None


def fixture_of(table: Table, entry_id: int) -> Fixture:
    side = table.side_of(entry_id)
    opponents = table.name_b if side == "a" else table.name_a
    return Fixture(table, opponents, is_overdue(table), table_outcome(table, side))


def _outcome(result: Result, score: tuple[int, int], side: Side | None) -> Outcome:
    ours, theirs = score if side == "a" else score[::-1]
    return Outcome(ours, theirs, result.winner == side, result.winner is None, result.walkover)
