"""Why an entry stands where it does: its rounds, and each round's part in each tie-break."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models import BYE_LABELS, TIEBREAK_LABELS, Penalty
from tournaments.presenters.public.showing import Showing
from tournaments.selectors import Listed
from tournaments.tiebreaks import Basis, Cell, Explanation, MiniTable, Outcome, Row, Tiebreak
from tournaments.tiebreaks.records import PLAYED

OUTCOME_LABELS = {
    Outcome.WON: pgettext_lazy("how a match ended", "Win"),
    Outcome.DRAWN: pgettext_lazy("how a match ended", "Draw"),
    Outcome.LOST: pgettext_lazy("how a match ended", "Loss"),
    Outcome.WALKOVER_WON: _("Won by walkover"),
    Outcome.WALKOVER_LOST: _("Lost by walkover"),
    Outcome.REST: _("Sits out"),
    Outcome.VOID: _("Does not count"),
    Outcome.PENDING: _("No result yet"),
    **{Outcome(kind): label for kind, label in BYE_LABELS.items()},
}
_MEANINGS = {
    Tiebreak.HEAD_TO_HEAD: _("The points taken in matches among those who are level."),
    Tiebreak.BUCHHOLZ: _("The opponents' points, added up."),
    Tiebreak.BUCHHOLZ_CUT1: _(
        "The opponents' points, less one round: a missed one if there is one, or else the lowest."
    ),
    Tiebreak.SONNEBORN_BERGER: _("Each opponent's points, times the points taken from them."),
    Tiebreak.WINS: _("The rounds that scored as a win."),
    Tiebreak.DIFFERENCE: _("Own totals minus the opponents' totals."),
    Tiebreak.SCORED: _("Own totals, added up."),
}
_BASES = {
    Basis.ADJUSTED_OPPONENT: _("Their absences at the end count as draws."),
    Basis.OWN_POINTS: _("Not played, so valued at this entry's own points."),
    Basis.OPPONENT_CAP: _("Not played, so valued at no more than the opponent's points."),
    Basis.DRAWS_CAP: _("Not played, so valued at no more than a draw in every round."),
}


@dataclass(frozen=True, slots=True)
class Meeting:
    """A cell of the crosstable, with names."""

    cell: Cell
    opponents: str
    partners: str

    @property
    def outcome(self) -> str:
        return str(OUTCOME_LABELS[self.cell.outcome])

    @property
    def was_played(self) -> bool:
        return self.cell.outcome in PLAYED


@dataclass(frozen=True, slots=True)
class Share:
    meeting: Meeting
    value: float
    cut: bool
    note: str
    multiplied: float | None
    """The opponent's value, where the share is that times the points taken."""


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    points: float
    against: list[tuple[str, float]]
    missing: int


@dataclass(frozen=True, slots=True)
class Working:
    label: str
    meaning: str
    value: float
    scale: float
    shares: list[Share]
    mini_tables: list[list[Rival]]
    decided: bool


@dataclass(frozen=True, slots=True)
class Account:
    """All that an opened row shows."""

    row: Row
    meetings: list[Meeting]
    workings: list[Working]
    penalties: list[Penalty]

    @property
    def decider(self) -> str:
        return next((working.label for working in self.workings if working.decided), "")


def meeting_of(showing: Showing, cell: Cell) -> Meeting:
    return Meeting(cell, showing.name_of(*cell.opponents), showing.name_of(*cell.partners))


def account_for(showing: Showing, entry: Listed) -> Account | None:
    """None until the standings include the entry. A penalty's reason is for the club alone."""
    row = showing.standings.workings(entry.id)
    if row is None:
        return None
    cells = [c for c in row.cells if showing.has_league or c.outcome != Outcome.ABSENT]
    penalties = Penalty.objects.filter(entry=entry.id).order_by("pk")
    return Account(
        row,
        [meeting_of(showing, cell) for cell in cells],
        [_working(showing, row, name, found) for name, found in row.tiebreaks.items()],
        list(penalties) if showing.insider else [],
    )


def _working(showing: Showing, row: Row, tiebreak: Tiebreak, found: Explanation) -> Working:
    shares = [
        Share(
            meeting_of(showing, part.cell),
            part.value,
            part.cut,
            str(_BASES.get(part.basis, "")) if part.basis else "",
            part.opponent_value if tiebreak == Tiebreak.SONNEBORN_BERGER else None,
        )
        for part in found.parts
    ]
    return Working(
        str(TIEBREAK_LABELS[tiebreak]),
        str(_MEANINGS[tiebreak]),
        found.value,
        found.scale,
        shares,
        [_rivals(showing, table) for table in found.mini_tables],
        decided=tiebreak == row.decided_by,
    )


def _rivals(showing: Showing, table: MiniTable) -> list[Rival]:
    return [
        Rival(
            showing.name_of(row.entry),
            row.points,
            [(showing.name_of(other), points) for other, points in row.against],
            row.missing,
        )
        for row in table.rows
    ]
