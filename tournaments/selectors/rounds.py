"""A round's tables, each with its live score and its state."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from clubs.models import partnership
from scoring.models import Match
from scoring.rules import Side
from tournaments.models import BYE_LABELS, Bye, Pairing, Round, Tournament
from tournaments.pairing import Format, Series
from tournaments.selectors.entries import Entries, Listed, listed_entries
from tournaments.selectors.series import load_series, matches_of, result_of, series_of
from tournaments.tiebreaks import Result


class TableState(models.TextChoices):
    DRAFT = "draft", _("Draft")
    QUEUED = "queued", _("Waiting for a table")
    READY = "ready", _("Not started")
    PLAYING = "playing", _("Playing")
    UNCONFIRMED = "unconfirmed", _("Awaiting confirmation")
    DISPUTED = "disputed", _("Disputed")
    CONFIRMED = "confirmed", _("Finished")
    DELETED = "deleted", _("Match deleted")


@dataclass(frozen=True, slots=True)
class Table:
    """`a` and `b` hold one entry each, or two in a mixer. A draft's tables have no `match`."""

    pairing: Pairing
    number: int
    a: tuple[Listed, ...]
    b: tuple[Listed, ...]
    match: Match | None
    state: TableState

    @property
    def label(self) -> str:
        """Its number, or a dash until it is given a table."""
        return str(self.pairing.table_given or "–")

    @property
    def matches(self) -> tuple[Match, ...]:
        return matches_of(self.pairing)

    @property
    def series(self) -> Series:
        return series_of(self.pairing, self.matches)

    @property
    def result(self) -> Result | None:
        """A single match's, confirmed or not. A series has one only once it is decided."""
        if self.is_series:
            return self.series.result
        return result_of(self.match) if self.match else None

    @property
    def score(self) -> tuple[int, int]:
        """In a series, the matches that each side has won."""
        match = self.match
        return (match.total_a, match.total_b) if match and not self.is_series else self.series.wins

    def side_of(self, entry_id: int) -> Side:
        return "a" if entry_id in self.pairing.side_a else "b"

    @property
    def is_series(self) -> bool:
        return self.pairing.best_of > 1

    @property
    def name_a(self) -> str:
        return partnership([entry.name for entry in self.a])

    @property
    def name_b(self) -> str:
        return partnership([entry.name for entry in self.b])

    @property
    def callers(self) -> list[Listed]:
        """Those here who have called the organiser."""
        return [entry for entry in self.a + self.b if entry.called_at]

    @property
    def settled(self) -> bool:
        return self.state == TableState.CONFIRMED


@dataclass(frozen=True, slots=True)
class Resting:
    entry: Listed
    kind: str
    label: str


@dataclass(frozen=True)
class RoundView:
    """The clock is on `round`: its `clock_state`, `time_left` and `clock_ends_at`."""

    round: Round
    tables: list[Table]
    byes: list[Resting]

    @property
    def number(self) -> int:
        return self.round.number

    @property
    def waiting_for(self) -> list[Table]:
        return [table for table in self.tables if not table.settled]

    @cached_property
    def rematches(self) -> list[Table]:
        """The tables of a Swiss round whose sides have met before. One query."""
        tournament = self.round.tournament
        if tournament.format != Format.SWISS or self.round.in_bracket:
            return []
        past = Pairing.objects.filter(round__tournament=tournament, round__number__lt=self.number)
        met = set(map(frozenset, past.values_list("a", "b")))
        return [table for table in self.tables if frozenset(table.pairing.entry_ids) in met]


def round_view(round_: Round, *, insider: bool, entries: Entries | None = None) -> RoundView:
    return _views(round_.tournament, [round_], insider, entries)[0]


def round_views(
    tournament: Tournament, *, insider: bool, entries: Entries | None = None
) -> list[RoundView]:
    """Every published round, in order."""
    rounds = list(tournament.rounds.published())
    return _views(tournament, rounds, insider, entries)


def current_round(
    tournament: Tournament, *, insider: bool, entries: Entries | None = None
) -> RoundView | None:
    """The latest published round, or of a league's the one with the next fixture."""
    rounds = tournament.rounds.published()
    if tournament.has_fixtures:
        rounds = rounds.filter(number__lte=F("tournament__current_round"))
    round_ = rounds.last()
    return round_view(round_, insider=insider, entries=entries) if round_ else None


def open_rounds(
    tournament: Tournament, *, insider: bool, entries: Entries | None = None
) -> list[RoundView]:
    """The rounds that teams can play now: the latest, or all of a league's."""
    rounds = tournament.rounds.published().filter(number__gte=F("tournament__first_open_round"))
    return _views(tournament, list(rounds), insider, entries)


def draft_round(tournament: Tournament, *, entries: Entries | None = None) -> RoundView | None:
    """For organisers only."""
    round_ = tournament.rounds.drafts().first()
    return round_view(round_, insider=True, entries=entries) if round_ else None


def tables_from(pairings: Sequence[Pairing], entries: Entries) -> list[Table]:
    load_series(pairings)
    tables = []
    for pairing in pairings:
        state = state_of(pairing, table_taken=bool(pairing.waits_for))
        # A reader takes no lock, so a pairing may be newer than the entries that it loaded.
        if all(pk in entries for pk in pairing.entry_ids):
            a, b = (tuple(entries[pk] for pk in side) for side in (pairing.side_a, pairing.side_b))
            tables.append(Table(pairing, pairing.table, a, b, pairing.match, state))
    return tables


def state_of(pairing: Pairing, *, table_taken: bool = False) -> TableState:
    match = pairing.match
    if match is None:
        return TableState.DRAFT
    if match.deleted_at:
        return TableState.DELETED
    if match.confirmed:
        return TableState.CONFIRMED
    if match.result:
        return TableState.DISPUTED if match.in_series.disputed else TableState.UNCONFIRMED
    if match.hand_count or match.in_series.number > 1:
        return TableState.PLAYING
    return TableState.QUEUED if table_taken else TableState.READY


def resting(tournament: Tournament, entry: Listed, kind: str, *, in_bracket: bool) -> Resting:
    """Only a Swiss and a bracket have byes that are worth something; elsewhere it is a rest."""
    rests = kind == "bye" and tournament.format != Format.SWISS and not in_bracket
    return Resting(entry, kind, str(_("Sits out") if rests else BYE_LABELS[kind]))


def _views(
    tournament: Tournament, rounds: Sequence[Round], insider: bool, entries: Entries | None
) -> list[RoundView]:
    known = listed_entries(tournament, insider=insider) if entries is None else entries
    return views_of(tournament, rounds, known, Q())


def views_of(
    tournament: Tournament, rounds: Sequence[Round], known: Entries, which: Q
) -> list[RoundView]:
    """With only those pairings that `which` selects."""
    pairings: dict[int, list[Pairing]] = defaultdict(list)
    rows = Pairing.objects.filter(which, round__in=rounds).select_related("match__in_series")
    by_pk = {round_.pk: round_ for round_ in rounds}
    for pairing in (found := list(rows.defer("match__rules").order_by("ahead", "table", "pk"))):
        pairing.round = by_pk[pairing.round_id]
        pairings[pairing.round_id].append(pairing)
    load_series(found)
    byes = list(Bye.objects.filter(round__in=rounds).order_by("pk"))
    return [
        RoundView(
            round_,
            tables_from(pairings[round_.pk], known),
            [
                resting(tournament, known[bye.entry_id], bye.kind, in_bracket=round_.in_bracket)
                for bye in byes
                if bye.round_id == round_.pk and bye.entry_id in known
            ],
        )
        for round_ in rounds
    ]
