"""What a tournament's public pages and computed tables depend on, for the page cache."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.http import HttpRequest
from rest_framework.exceptions import AuthenticationFailed

from clubs.access import Actor, actor_before_middleware
from clubs.api.authentication import bearer_of
from clubs.models import Club
from core.db.prepared import fetch
from core.live.freshness import SharedLoad, arrival_of
from core.web.page_cache import MOST_PAGES, CachedPage, Version
from tournaments.computed import STANDINGS
from tournaments.models import Entry

_CLUB = [field.attname for field in Club._meta.concrete_fields]
# In SQL, because building it through the ORM takes longer than all the rest of the request.
_MARKS = """
    SELECT t.revision, s.wanted, s.computed, {hands}, {club}
    FROM tournaments_tournament t
    JOIN clubs_club c ON c.id = t.club_id
    LEFT JOIN scoring_snapshot s ON s.kind = %s AND s.subject = CAST(t.id AS TEXT)
    WHERE t.public_id = %s AND NOT c.discarded
"""
_HANDS = "(SELECT SUM(m.revision) FROM scoring_match m WHERE m.event = t.public_id)"


@dataclass(frozen=True)
class _State:
    marks: tuple[Any, ...]
    """They differ after any change to the tournament, its standings or its club."""
    club: Club
    cards: frozenset[str]

    def holds_card(self, actor: Actor) -> bool:
        return not self.cards.isdisjoint(actor.keys)

    def shows_to(self, actor: Actor) -> bool:
        """As `access.tournament_to_watch` would."""
        return self.holds_card(actor) or actor.may_read(self.club)


def _page(request: HttpRequest, url: dict[str, Any], *, hands: bool = False) -> Version | None:
    actor = actor_before_middleware(request)
    state = _shared(url["tournament_id"], hands).get(arrival_of(request))
    if not (state and state.shows_to(actor)):
        return None
    # An account's menu has a form for signing out, with that browser's own token in it.
    own = actor.account and (actor.account.pk, request.COOKIES.get(settings.CSRF_COOKIE_NAME))
    return Version((actor.role_in(state.club), state.holds_card(actor), own), state.marks)


def _json(request: HttpRequest, url: dict[str, Any]) -> Version | None:
    try:
        bearer = bearer_of(request)
    except AuthenticationFailed:
        return None
    actor, state = bearer or Actor(), _shared(url["tournament_id"], False).get(arrival_of(request))
    if not (state and state.shows_to(actor)):
        return None
    reader = actor.role_in(state.club), bool(bearer), request.META.get("HTTP_ACCEPT")
    return Version(reader, state.marks)


@lru_cache(MOST_PAGES)
def _shared(tournament_id: str, hands: bool) -> SharedLoad[_State | None]:
    """Readers who are waiting together share one look at the database."""
    sql = _MARKS.format(hands=_HANDS if hands else "0", club=", ".join(f"c.{c}" for c in _CLUB))

    def load(former: _State | None) -> _State | None:
        marks = next(iter(fetch(sql, STANDINGS.kind, tournament_id)), None)
        if marks is None:
            return None
        club = Club.from_db(DEFAULT_DB_ALIAS, _CLUB, marks[-len(_CLUB) :])
        if former and former.marks[0] == marks[0]:  # a change to any entry moves the revision
            return _State(marks, club, former.cards)
        return _State(marks, club, _cards(tournament_id))

    return SharedLoad(load)


def _cards(tournament_id: str) -> frozenset[str]:
    entries = Entry.objects.filter(tournament__public_id=tournament_id)
    return frozenset(chain(*entries.values_list("key", "partner_key"))) - {""}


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
