"""A card as its pages tell it: what to do now, and whose turn it is over the result."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property

from django.db.models import Model
from django.urls import reverse

from clubs.models import partnership
from scoring.models import Match
from tournaments.access import closed_to_teams
from tournaments.models import Entry, EntryStatus, Pairing, Round, Stage, Stance
from tournaments.presenters.cards.outcomes import (
    Fixture,
    Outcome,
    fixture_of,
    match_outcome,
    table_outcome,
)
from tournaments.selectors import TableState
from tournaments.selectors.room import Room


class Cue(StrEnum):
    PENDING = "pending"
    WAITING = "waiting"
    SINGLE = "single"
    WITHDRAWN = "withdrawn"
    CHECK_IN = "check_in"
    TOO_LATE = "too_late"
    ENTERED = "entered"
    TABLE = "table"
    BYE = "bye"
    BETWEEN = "between"
    OUT = "out"
    FINISHED = "finished"


class Verdict(StrEnum):
    OUR_TURN = "our_turn"
    THEIR_TURN = "their_turn"
    WE_DISPUTE = "we_dispute"
    THEY_DISPUTE = "they_dispute"
    COUNTS = "counts"
    SETTLED = "settled"


def card_path(entry: Entry, pairing: Pairing | None = None) -> str:
    """Its address holds no key, and opens only on a phone that does. It may name a fixture."""
    query = {"round": pairing.round.number} if pairing and pairing.round.is_fixtures else None
    return reverse("card", args=[entry.tournament.public_id, entry.pk], query=query)


def _columns(row: Model) -> dict[str, object]:
    """Two instances of one row are equal, whatever has changed between them."""
    return vars(row) | {"_state": None}


class Situation:
    def __init__(self, room: Room, entry: Entry, number: int | None = None) -> None:
        """In a league, `number` is the round whose fixture it is about: by default, the next."""
        self.room, self.tournament = room, room.tournament
        self.card = room.card(entry, number)
        self._number = number if self.card.fixtures else None
        self.entry, self.table = self.card.entry, self.card.table

    @cached_property
    def url(self) -> str:
        return card_path(self.entry)

    @property
    def match(self) -> Match | None:
        if self.table is None or self.table.state == TableState.DELETED:
            return None
        return self.table.match

    @property
    def cue(self) -> Cue:
        if self.entry.status != EntryStatus.ENTERED:
            return Cue(self.entry.status)
        if self.tournament.status == Stage.FINISHED:
            return Cue.FINISHED
        if self.table and not self.table.settled:
            return Cue.TABLE
        if self.entry.pk in self.room.knocked_out:
            return Cue.OUT
        if self.table:
            return Cue.TABLE
        if self.may_check_in:
            return Cue.CHECK_IN
        if self.tournament.check_in and not self.entry.checked_in:
            return Cue.TOO_LATE
        if self.card.bye:
            return Cue.BYE
        return Cue.BETWEEN if self.card.round else Cue.ENTERED

    @property
    def verdict(self) -> Verdict | None:
        if self.table is None or self.match is None or self.match.result is None:
            return None
        if not self.card.may_change:
            return Verdict.SETTLED
        if self.table.settled:
            return Verdict.COUNTS
        if self.table.state == TableState.DISPUTED:
            ours = self.match.in_series.stance_of(self.card.side or "") == Stance.DISPUTED
            return Verdict.WE_DISPUTE if ours else Verdict.THEY_DISPUTE
        return Verdict.OUR_TURN if self.card.should_confirm else Verdict.THEIR_TURN

    @property
    def opponents(self) -> str:
        return partnership([entry.name for entry in self.card.opponents])

    @property
    def outcome(self) -> Outcome | None:
        return match_outcome(self.match, self.card.side) if self.match else None

    @property
    def series_outcome(self) -> Outcome | None:
        table = self.table
        return table_outcome(table, self.card.side) if table and table.is_series else None

    @property
    def played(self) -> list[tuple[Match, Outcome | None]]:
        """The matches of its series that count."""
        table = self.table
        counted = table.matches[: table.series.counted] if table and table.is_series else ()
        return [(match, match_outcome(match, self.card.side)) for match in counted]

    @property
    def correctable(self) -> Match | None:
        """The match before the present one, while the team may still change its result."""
        if self.table is None or self.table.settled or not self.played:
            return None
        match, _outcome = self.played[-1]
        return None if closed_to_teams(self.table.pairing, match) else match

    @property
    def correction_url(self) -> str:
        if (match := self.correctable) is None:
            return ""
        if match.reported:
            ids = self.tournament.public_id, self.entry.pk, match.public_id
            return reverse("card-report", args=ids)
        return reverse("match-score", args=[match.public_id], query={"stay": 1})

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture_of(table, self.entry.pk) for table in self.card.fixtures]

    @property
    def clock(self) -> Round | None:
        """A clock that has run out matters only to those who are playing their last hand."""
        round_ = self.card.round
        if round_ is None or self.cue not in (Cue.TABLE, Cue.BYE, Cue.BETWEEN):
            return None
        if self.room.view and not self.room.view.waiting_for:
            return None
        match = self.match
        bound = match and not match.result and (match.hand_limit or not round_.time_called)
        return round_ if bound or round_.clock_state != "over" else None

    @property
    def may_check_in(self) -> bool:
        wanted = self.tournament.check_in and self.tournament.status != Stage.FINISHED
        missing = not self.entry.checked_in and self.entry.status != EntryStatus.WITHDRAWN
        return wanted and missing and self.room.standings.takes_latecomers

    @property
    def place_in_line(self) -> int:
        return self.room.place_in_line(self.entry)

    @property
    def is_ranked(self) -> bool:
        """Everyone shares first place until they have a result."""
        row = self.card.standing
        return bool(row and (row.played or row.points or self.tournament.has_closed(1)))

    @property
    def in_group(self) -> bool:
        """Whether its rank counts within a group."""
        return self.tournament.groups > 1 and not (self.card.round and self.card.round.in_bracket)

    @property
    def stream(self) -> str:
        query = f"entry={self.entry.pk}" + (f"&round={self._number}" if self._number else "")
        return f"/live/tournaments/{self.tournament.public_id}/?page=card&{query}"

    @property
    def at_the_table(self) -> tuple[object, ...]:
        """All that the card's pages tell, but for its standing: while it is equal, so are they."""
        card, table, tournament = self.card, self.table, self.tournament
        return (
            _columns(tournament) | {"revision": None, "zone": tournament.club.time_zone},
            [_columns(row) for row in (self.entry, *self.entry.players, *self.room.announcements)],
            card.round and (_columns(card.round), card.round.clock_state),
            table and (table.a, table.b, table.state, _columns(table.pairing)),
            [_columns(match) for match in (table.matches if table else ())],
            [
                (each.opponents, each.overdue, each.outcome, each.table.state, at.when, at.where)
                for each in self.fixtures
                for at in [each.table.pairing]
            ],
            (self.clock is None, self.may_check_in),
            (card.bye, card.may_change, self.cue, self.cue == Cue.WAITING and self.place_in_line),
        )

    @property
    def in_the_field(self) -> tuple[object, ...]:
        """The same for its standing. Tie-breaks move with every result, and are not shown."""
        card = self.card
        row = card.standing and replace(card.standing, tiebreaks={}, decided_by=None)
        return row, card.field_size, self.cue == Cue.FINISHED and card.standings_current

    def on_sheet_of(self, match: Match) -> dict[str, object]:
        """What that match's scoring page needs to know."""
        onward = self.onward_from(match)
        closed = bool(onward) or self.verdict == Verdict.SETTLED
        return {"scoring": match, "onward": onward, "locked": closed and match != self.correctable}

    def onward_from(self, match: Match) -> str:
        """Where to go from this score sheet, if it is no longer the one to be on."""
        if self.match and self.match.pk == match.pk:
            all_over = self.verdict == Verdict.SETTLED and self.cue != Cue.TABLE
            return self.url if all_over else ""
        if self.match and self.match.result is None:
            return reverse("match-score", args=[self.match.public_id])
        return self.url
