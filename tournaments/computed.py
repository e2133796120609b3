"""The standings, as Celery computes and stores them. Entries are named by id."""

from typing import Any

from core.jobs.snapshots import ComputedTable
from scoring.models import Snapshot
from tournaments.models import Tournament
from tournaments.pairing import standings
from tournaments.selectors.events import event_from, load_facts
from tournaments.topics import tournament_topic

COLUMNS = (
    "rank",
    "entry",
    "group",
    "played",
    "won",
    "drawn",
    "lost",
    "byes",
    "points",
    "penalty",
    "ranking_points",
    "decided_by",
    "scored",
    "still_in",
    "by_ruling",
    "disqualified",
    "voided",
    "may_have_title",
    "in_hand",
)
"""Add to the end only: a row that was stored with fewer columns must still read."""


def compute_standings(snapshot: Snapshot) -> dict[str, Any]:
    """Each row is its `COLUMNS`, then its tie-breaks. Their workings come from `facts` if asked."""
    tournament = Tournament.objects.filter(pk=int(snapshot.subject)).first()
    if tournament is None:
        return {}
    facts = load_facts(tournament)
    rows = [
        [*(getattr(row, name) for name in COLUMNS), [each.value for each in row.tiebreaks.values()]]
        for row in standings(event_from(facts))
    ]
    return {"rows": rows, "tiebreaks": tournament.settings.tiebreak_order, "facts": facts}


STANDINGS = ComputedTable(
    "standings",
    compute_standings,
    lambda snapshot: [tournament_topic(int(snapshot.subject))],
    urgent=True,
)
TABLES = (STANDINGS,)
