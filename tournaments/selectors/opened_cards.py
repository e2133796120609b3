"""Which of its cards a browser opened last."""

from django.http import HttpRequest

from clubs.access import actor_of
from scoring.models import Match
from tournaments.access import holds_card, pairing_of
from tournaments.models import Entry

_LAST_OPENED = "card"


def note_opening(request: HttpRequest, entry: Entry) -> None:
    if request.session.get(_LAST_OPENED) != entry.pk:
        request.session[_LAST_OPENED] = entry.pk


def card_at(request: HttpRequest, match: Match) -> Entry | None:
    """The card that this browser holds for a table: of two, the one that it opened last."""
    actor = actor_of(request)
    pairing = pairing_of(match) if actor.keys else None
    seated = (pairing.a, pairing.a2, pairing.b, pairing.b2) if pairing else ()
    held = [entry for entry in seated if entry and holds_card(actor, entry)]
    return max(held, key=lambda entry: entry.pk == request.session.get(_LAST_OPENED), default=None)
