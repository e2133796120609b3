"""The tables where hands arrived after there was a result."""

from dataclasses import dataclass

from django.db.models import Q

from scoring.models import Match
from tournaments.models import Deed, Tournament

_TOLD = Q(deed=Deed.LATE_HELD) | Q(deed=Deed.CORRECTED, facts__has_key="late")


@dataclass(frozen=True)
class LateTable:
    """Its match holds hands for a decision, or they have changed a result that was `before`."""

    match: Match
    round: int
    table: int
    before: tuple[int, int] | None


def late_tables(tournament: Tournament) -> list[LateTable]:
    """Each stays until an organiser has decided on its hands, or confirmed its new result."""
    first_told: dict[str, LateTable] = {}
    told = list(tournament.history.filter(_TOLD).order_by("pk").values_list("facts", flat=True))
    if not told:
        return []
    unseen = ~Q(held_hands=[]) | Q(in_series__approved=False)
    matches = Match.objects.kept().with_players().select_related("in_series").filter(unseen)
    by_id = matches.in_bulk({facts["match"] for facts in told}, field_name="public_id")
    for facts in told:
        match = by_id.get(facts["match"])
        if match and (match.held_hands or ("late" in facts and match.result)):
            before = tuple(facts["before"]["totals"]) if facts["before"] else None
            late = LateTable(match, facts["round"], facts["table"], before)
            first_told.setdefault(match.public_id, late)
    return list(first_told.values())
