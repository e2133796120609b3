"""A league's fixtures and results, day by day."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby

from tournaments import selectors
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.public.standings import group_name
from tournaments.selectors import Table
from tournaments.selectors.fixtures import by_date


@dataclass(frozen=True, slots=True)
class Fixture:
    table: Table
    when: datetime | None
    group: str

    @property
    def sides(self) -> list[tuple[str, int | None, bool]]:
        """Each side's name, its score (in a series, its matches won) and whether it won."""
        table = self.table
        result = table.result if table.settled else None
        scores: tuple[int | None, ...] = None, None
        if result and not result.walkover:
            scores = table.score
        winner = result and result.winner
        return [(table.name_a, scores[0], winner == "a"), (table.name_b, scores[1], winner == "b")]


@dataclass(frozen=True, slots=True)
class Day:
    day: date | None
    fixtures: list[Fixture]


def lay_out_fixtures(showing: Showing) -> dict[str, list[Day]]:
    """Those "to_play", the next first, and the "results", the latest first."""
    tournament = showing.tournament
    views = selectors.round_views(tournament, insider=showing.insider, entries=showing.entries)
    groups = {row.entry.id: row.group for row in showing.standings.rows}

    def fixture(table: Table) -> Fixture:
        when, group = _date_of(table), groups.get(table.pairing.a_id)
        label = group_name(group) if group and tournament.groups > 1 else ""
        local = when and when.astimezone(tournament.club.zone)
        return Fixture(table, local, "" if table.pairing.slot else label)

    fixtures = list(map(fixture, by_date(table for view in views for table in view.tables)))
    played = [each for each in fixtures if each.table.settled]
    played.sort(key=lambda each: -each.when.date().toordinal() if each.when else 0)
    to_play = [each for each in fixtures if not each.table.settled]
    return {"to_play": _days(to_play), "results": _days(played)}


def _date_of(table: Table) -> datetime | None:
    """A fixture that was played early, or had no date, has that of its first score."""
    planned, first = table.pairing.when, next(iter(table.matches), None)
    if not table.settled or first is None or first.walkover:
        return planned
    return min(planned or first.played_at, first.played_at)


def _days(fixtures: Iterable[Fixture]) -> list[Day]:
    days = groupby(fixtures, lambda each: each.when.date() if each.when else None)
    return [Day(day, list(own)) for day, own in days]
