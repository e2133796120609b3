"""What a tournament's public pages and computed tables depend on, for the page cache."""

from collections.abc import Collection
from functools import cache, partial
from typing import Any, NamedTuple

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.http import HttpRequest
from rest_framework.exceptions import AuthenticationFailed

from clubs.access import Actor, actor_before_middleware
from clubs.api.authentication import bearer_of
from clubs.models import Club, Role
from core.db.prepared import fetch
from core.web.page_cache import CachedPage, Version
from tournaments.computed import STANDINGS

_CLUB = [field.attname for field in Club._meta.concrete_fields]
# In SQL, because building it through the ORM takes longer than all the rest of the request.
_STATE = """
    SELECT {club}, t.revision, s.wanted, s.computed, {hands}, {holds_card}
    FROM tournaments_tournament t
    JOIN clubs_club c ON c.id = t.club_id
    LEFT JOIN scoring_snapshot s ON s.kind = %s AND s.subject = CAST(t.id AS TEXT)
    WHERE t.public_id = %s AND NOT c.discarded
"""
_HANDS = "(SELECT SUM(m.revision) FROM scoring_match m WHERE m.event = t.public_id)"
_HOLDS_CARD = """EXISTS (
    SELECT 1 FROM tournaments_entry e
    WHERE e.tournament_id = t.id AND (e.key IN ({keys}) OR e.partner_key IN ({keys}))
)"""


class _Reading(NamedTuple):
    role: Role | None
    holds_card: bool
    state: tuple[object, ...]


def _page(request: HttpRequest, url: dict[str, Any], *, hands: bool = False) -> Version | None:
    actor = actor_before_middleware(request)
    reading = _read(actor, url["tournament_id"], hands=hands)
    if reading is None:
        return None
    # An account's menu has a form for signing out, with that browser's own token in it.
    own = actor.account and (actor.account.pk, request.COOKIES.get(settings.CSRF_COOKIE_NAME))
    return Version((reading.role, reading.holds_card, own), reading.state)


def _json(request: HttpRequest, url: dict[str, Any]) -> Version | None:
    try:
        bearer = bearer_of(request)
    except AuthenticationFailed:
        return None
    reading = _read(bearer or Actor(), url["tournament_id"], hands=False)
    if reading is None:
        return None
    return Version((reading.role, bool(bearer), request.META.get("HTTP_ACCEPT")), reading.state)


def _read(actor: Actor, tournament_id: str, *, hands: bool) -> _Reading | None:
    """None unless `access.tournament_to_watch` would let the actor watch it."""
    row = _fetch(tournament_id, actor.keys - {""}, hands=hands)
    if row is None:
        return None
    *state, holds_card = row
    club = Club.from_db(DEFAULT_DB_ALIAS, _CLUB, state[: len(_CLUB)])
    if not (holds_card or actor.may_read(club)):
        return None
    return _Reading(actor.role_in(club), bool(holds_card), tuple(state))


def _fetch(tournament_id: str, keys: Collection[str], *, hands: bool) -> tuple[Any, ...] | None:
    rows = fetch(_query(len(keys), hands), *keys, *keys, STANDINGS.kind, tournament_id)
    return rows[0] if rows else None


@cache
def _query(keys: int, hands: bool) -> str:
    return _STATE.format(
        club=", ".join(f"c.{column}" for column in _CLUB),
        hands=_HANDS if hands else "0",
        holds_card=_HOLDS_CARD.format(keys=", ".join(["%s"] * keys)) if keys else "0",
    )


_RESULTS, _TABLE = CachedPage(_page), CachedPage(_json)
_SCORES = CachedPage(partial(_page, hands=True), parameters=("q",))

PAGES = {
    "tournament": _RESULTS,
    "tournament-standings": _RESULTS,
    "tournament-entry": _RESULTS,
    "tournament-workings": _RESULTS,
    "tournament-crosstable": _RESULTS,
    "tournament-fixtures": _RESULTS,
    "tournament-bracket": _RESULTS,
    "tournament-share": _RESULTS,
    "tournament-pairings": _SCORES,
    "tournament-round": _SCORES,
    "tournament-projector": _SCORES,
    "api:tournaments-standings": _TABLE,
    "api:tournaments-tiebreaks": _TABLE,
    "api:tournaments-crosstable": _TABLE,
    "api:tournaments-bracket": _TABLE,
}
