"""What a tournament's public pages and computed tables depend on, for the page cache."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from rest_framework.exceptions import AuthenticationFailed

from clubs.access import Actor, actor_before_middleware
from clubs.api.authentication import bearer_of
from clubs.models import Club
from core.live.freshness import SharedLoad, arrival_of
from core.web.page_cache import MOST_PAGES, CachedPage, Version
from tournaments.models import Entry
from tournaments.selectors.versions import Marks, marks_of


@dataclass(frozen=True)
class _State:
    marks: Marks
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

    def load(former: _State | None) -> _State | None:
        marks = marks_of(tournament_id, live=hands)
        if marks is None:
            return None
        if former and former.marks == marks:
            return former
        if former and former.marks.revision == marks.revision:  # any change to an entry moves it
            return _State(marks, marks.club(), former.cards)
        return _State(marks, marks.club(), _cards(tournament_id))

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
