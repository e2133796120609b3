"""What the desk shows. A page and its stream render the same `Desk`."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import inf
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch

from tournaments import pairing as formats
from tournaments import selectors
from tournaments.models import FIELD, Deed, Entry, EntryStatus, HistoryLine, Skip, Tournament
from tournaments.presenters.desk.agenda import Section, agenda_of
from tournaments.presenters.desk.late_hands import LateNotice, late_notice
from tournaments.presenters.desk.rows import ScoreRow, score_row, stages_of
from tournaments.presenters.desk.steps import Step, next_step, plan_in_words
from tournaments.selectors import Listed, RoundView, Standing, Standings, Table
from tournaments.selectors.entries import Entries
from tournaments.selectors.events import load_event
from tournaments.selectors.fees import Takings, takings_of
from tournaments.selectors.late_hands import late_tables
from tournaments.selectors.rounds import open_rounds
from tournaments.services.matches import has_scores
from tournaments.services.progress import unsettled

LEADERS = 8
HISTORY_LINES = 50
_RESCORED = (Deed.RESULT, Deed.CORRECTED, Deed.PENALISED, Deed.PARDONED)


@dataclass(frozen=True)
class Desk:
    """`asked` is a tab, `number` a round or a page of the history. A scorer gets the tables."""

    tournament: Tournament
    organises: bool
    asked: str = "tables"
    number: int | None = None

    @property
    def stream(self) -> str:
        query = f"page=desk-{self.asked}" + (f"&number={self.number}" if self.number else "")
        return f"/live/tournaments/{self.tournament.public_id}/?{query}"

    @property
    def tab(self) -> str:
        """Until there is a round, the desk opens on the entries."""
        no_tables = self.asked == "tables" and self.organises and not self.has_rounds
        return "entries" if no_tables else self.asked

    @property
    def has_rounds(self) -> bool:
        return bool(self.tournament.current_round or self.draft)

    @cached_property
    def entries(self) -> Entries:
        return selectors.listed_entries(self.tournament, insider=True)

    @cached_property
    def event(self) -> formats.Event:
        return load_event(self.tournament)

    @property
    def plan(self) -> str:
        playing = [entry for entry in self.entries.values() if not entry.withdrawn]
        settings = self.tournament.settings
        if self.event.league and settings.format != formats.Format.ROUND_ROBIN:
            settings = replace(settings, rounds=self.league_length)
        return plan_in_words(settings, len(self.event.active if self.event.rounds else playing))

    @cached_property
    def step(self) -> Step:
        waiting, first_open = list(self.open_rounds), self.tournament.first_open_round
        earlier = unsettled(self.tournament).filter(round__number__lt=first_open)
        for round_ in self.tournament.rounds.filter(pk__in=earlier.values("round")):
            waiting.append(selectors.round_view(round_, insider=True, entries=self.entries))
        return next_step(self.tournament, self.event, waiting, drafted=bool(self.draft))

    # Rounds

    @cached_property
    def open_rounds(self) -> list[RoundView]:
        return open_rounds(self.tournament, insider=True, entries=self.entries)

    @cached_property
    def current(self) -> RoundView | None:
        number = self.tournament.current_round
        return next((view for view in self.open_rounds if view.number == number), None)

    @cached_property
    def fixtures(self) -> list[Table]:
        """A league's, until its playoff."""
        return [each for view in self.open_rounds if view.round.is_fixtures for each in view.tables]

    @property
    def fixtures_played(self) -> int:
        return sum(table.settled for table in self.fixtures)

    @cached_property
    def agenda(self) -> list[Section]:
        return agenda_of(self.fixtures)

    @property
    def shows_agenda(self) -> bool:
        return bool(self.fixtures) and not (self.number or self.draft)

    @cached_property
    def draft(self) -> RoundView | None:
        if not self.organises:
            return None
        return selectors.draft_round(self.tournament, entries=self.entries)

    @cached_property
    def shown(self) -> RoundView | None:
        """The round asked for while it exists, and otherwise the newest."""
        if self.current and self.number == self.current.number:
            return self.current
        published = self.tournament.rounds.published()
        if self.number and (round_ := published.filter(number=self.number).first()):
            return selectors.round_view(round_, insider=True, entries=self.entries)
        return self.draft or self.current

    @property
    def rows(self) -> list[ScoreRow]:
        if self.shown is None:
            return []
        stages = stages_of(self.event) if self.shown.round.in_bracket else {}
        tables = sorted(self.shown.tables, key=lambda table: table.pairing.table_given or inf)
        return [score_row(table, stages.get(table.pairing.slot, "")) for table in tables]

    @property
    def numbers(self) -> range:
        return range(1, self.tournament.published_rounds + 1 + bool(self.draft))

    @cached_property
    def league_length(self) -> int:
        return formats.planned_rounds(self.event)

    @property
    def can_take_back(self) -> bool:
        matches = [m for view in self.open_rounds for table in view.tables for m in table.matches]
        return bool(matches) and not any(map(has_scores, matches))

    @cached_property
    def league_goes_on(self) -> bool:
        return not formats.league_is_over(self.event)

    @cached_property
    def takes_latecomers(self) -> bool:
        return formats.takes_late_entries(self.event)

    @property
    def playoff_is_next(self) -> bool:
        begun = bool(self.event.bracket_rounds)
        return bool(self.tournament.playoff) and not (self.league_goes_on or begun)

    @property
    def level_at_cut(self) -> list[Listed]:
        level = formats.qualifiers(self.event).level_at_cut
        return [self.entries[pk] for pk in level if pk in self.entries]

    @property
    def draft_is_outdated(self) -> bool:
        """A Swiss draft is kept through a correction, since it may have been made by hand."""
        if not self.draft or self.tournament.format != formats.Format.SWISS:
            return False
        lines = self.tournament.history.filter(deed__in=[Deed.DRAFTED, Deed.TAKEN_BACK, *_RESCORED])
        return lines.order_by("pk").values_list("deed", flat=True).last() in _RESCORED

    @property
    def left_out_of_playoff(self) -> list[Listed]:
        """Those whom a correction has lifted above the cut since the playoff was drawn."""
        if not (self.tournament.playoff and self.event.bracket_rounds):
            return []
        drawn = self.event.bracket_rounds[0].line_up[0]
        return [self.entries[pk] for pk in formats.qualifiers(self.event).seeded if pk not in drawn]

    @property
    def late_hands(self) -> list[LateNotice]:
        return list(map(late_notice, late_tables(self.tournament))) if self.organises else []

    # The field

    @cached_property
    def roster(self) -> dict[str, list[Entry]]:
        """The field under "field", and the rest by status."""
        groups: dict[str, list[Entry]] = {}
        coming = Skip.objects.filter(number__gt=self.tournament.published_rounds).order_by("number")
        # Plain lists: a manager for each of 256 entries would double the time that this takes.
        lists = Prefetch("skips", coming, "misses"), Prefetch("penalties", to_attr="fines")
        entries = selectors.entries_of(self.tournament).prefetch_related(None)
        for entry in entries.prefetch_related(*lists):
            groups.setdefault("field" if entry.status in FIELD else entry.status, []).append(entry)
        return groups

    @property
    def takings(self) -> Takings:
        return takings_of(self.tournament, chain(*self.roster.values()))

    @cached_property
    def counts(self) -> dict[str, int]:
        """Entries by status, and as "missing" those who have yet to check in."""
        rows = list(self.tournament.entries.values_list("status", "checked_in"))
        missing = rows.count((EntryStatus.ENTERED, False)) if self.tournament.check_in else 0
        return {**Counter(status for status, _here in rows), "missing": missing}

    @cached_property
    def calls(self) -> list[tuple[Entry, int | None]]:
        """Who is calling, longest first, and from which table."""
        calling = self.tournament.entries.exclude(called_at=None).select_related("first", "second")
        tables = self.current.tables if self.current and not self.fixtures else []
        seats = {entry.id: table.number for table in tables for entry in table.callers}
        return [(entry, seats.get(entry.pk)) for entry in calling.order_by("called_at")]

    @cached_property
    def standings(self) -> Standings:
        return selectors.standings_of(self.tournament, insider=True, entries=self.entries)

    @property
    def leaders(self) -> list[Standing]:
        rows = self.standings.rows[:LEADERS]
        return rows if self.tournament.current_round and any(row.played for row in rows) else []

    @property
    def podium(self) -> list[Standing]:
        rows = self.standings.rows if self.standings.current else []
        if self.event.has_divisions:
            rows = [row for row in rows if row.group == 1]
        return [row for row in rows[:LEADERS] if row.rank <= 3 and row.may_have_title]

    @property
    def podium_has_tie(self) -> bool:
        """Joint thirds are usual in a knockout."""
        top = [(row.group, row.rank) for row in self.podium if row.rank < 3]
        return len(set(top)) < len(top)

    # The history

    @cached_property
    def history(self) -> "Page[HistoryLine]":
        lines = selectors.history_of(self.tournament)
        return Paginator(lines, HISTORY_LINES).get_page(self.number)

    @property
    def chronicle(self) -> list[dict[str, Any]]:
        return list(map(selectors.Chronicle(self.tournament).describe, self.history))
