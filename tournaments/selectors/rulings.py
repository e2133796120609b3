"""The organiser's rulings, as one reader may see them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from tournaments import pairing as formats
from tournaments.models import RulingKind, Tournament
from tournaments.selectors.entries import Entries, Listed
from tournaments.selectors.texts import text_for


@dataclass(frozen=True, slots=True)
class Ruled:
    """A ruling on a tie is not `in_force` while its entries are not level."""

    id: int
    kind: RulingKind
    entries: list[Listed]
    reason: str
    at: datetime
    in_force: bool


def rulings_of(
    tournament: Tournament, event: Callable[[], formats.Event], entries: Entries, *, insider: bool
) -> list[Ruled]:
    """Oldest first. The `event` is asked for only if one of them is on a tie."""
    ties, shown = cache(lambda: formats.ties(event())), text_for(tournament, insider=insider)
    return [
        Ruled(
            ruling.pk,
            RulingKind(ruling.kind),
            [entries[pk] for pk in ruling.entry_ids if pk in entries],
            shown(ruling.reason),
            ruling.at,
            bool(ruling.entry_id) or any(tie.is_settled_by(ruling.on_tie) for tie in ties()),
        )
        for ruling in tournament.rulings.all()
    ]
