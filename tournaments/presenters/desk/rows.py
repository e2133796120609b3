"""A table as a line to type a final score in."""

from dataclasses import dataclass

from django.utils.translation import gettext

from scoring.rules import GAMES, Rules
from tournaments.forms.desk.results import ScoreForm
from tournaments.models import Pairing
from tournaments.pairing import Event, bracket
from tournaments.selectors import Table


def entries_at(pairing: Pairing) -> str:
    """A correction in a bracket can seat others at a table while its score is being typed."""
    return "-".join(map(str, pairing.entry_ids))


def sides_of(pairing: Pairing) -> str:
    """And a series can go on to its next match."""
    match = pairing.match if pairing.best_of > 1 else None
    return entries_at(pairing) + (f"/{match.in_series.number}" if match else "")


def stages_of(event: Event) -> dict[str, str]:
    """What each slot of the bracket is called: "Final", "Third place"."""
    drawn = bracket(event)
    positions = [slot.position for slot in drawn.slots] if drawn else []
    return {each.key: gettext(each.name) % {"number": each.column} for each in positions}


@dataclass(frozen=True)
class ScoreRow:
    """`revision` is empty until there is a result, so that a hand in play is no conflict."""

    table: Table
    stage: str
    sides: str
    revision: str
    a: str
    b: str
    winner: str
    asks_winner: bool
    needs_winner: bool
    trouble: str
    differs: bool
    """A result has come in, or changed, since the refused score was typed."""
    early: str = ""
    """The totals that were queried as too low to end a match. Sent again, they are taken."""


def score_row(
    table: Table,
    stage: str = "",
    refused: ScoreForm | None = None,
    trouble: str = "",
    early: str = "",
) -> ScoreRow:
    """The table's result as it stands, or what was typed for it and refused."""
    match = table.match
    result = match.result if match and not match.deleted_at else None
    rules = GAMES[match.game] if match else Rules
    a = b = winner = ""
    if refused is not None:
        a, b, winner = (refused.data.get(name, "") for name in ("a", "b", "winner"))
    elif result and not result.walkover:
        a, b = map(str, result.totals)
        goes_unsaid = result.winner == result.totals.leader and not rules.needs_winner
        winner = "" if goes_unsaid else result.winner or ""
    revision = str(match.revision) if match and result else ""
    return ScoreRow(
        table,
        stage,
        sides_of(table.pairing),
        revision=revision,
        a=a,
        b=b,
        winner=winner,
        asks_winner=bool(winner or not rules.totals_decide or (a and a == b)),
        needs_winner=rules.needs_winner,
        trouble=trouble,
        differs=bool(refused and revision and refused.data.get("revision") != revision),
        early=early,
    )
