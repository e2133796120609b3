"""The streams of the public pages.

Only the pairings and the projector hear each hand, and they are sent bare scores. Such a page
fetches itself again when the scores say that they belong to another layout.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import json_script
from django.utils.translation import gettext as _

from clubs.access import Actor, club_for
from clubs.models import Club
from clubs.topics import club_topic
from core.errors import NotFound
from core.live.bus import Event
from core.live.feeds import Feed
from core.text.names import whole_number
from scoring.models import Match
from tournaments.access import is_insider
from tournaments.models import Stage, Tournament
from tournaments.presenters.public.bids import BidsInPlay
from tournaments.presenters.public.pairings import layout_of, scores_of
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.public.slides import layout_of_slides
from tournaments.selectors import Listed, RoundView, version_of
from tournaments.selectors.fixtures import round_to_show
from tournaments.selectors.rounds import tables_from
from tournaments.topics import scores_topic, tournament_topic
from tournaments.views.public.club import programme
from tournaments.views.public.pages import RESULTS, frame

_MOVED_BY_A_HAND = ("total_a", "total_b", "seat_totals", "hand_count", "in_play")


def feed(request: HttpRequest, actor: Actor, tournament: Tournament) -> Feed:
    page, pk, insider = request.GET["page"], tournament.pk, is_insider(actor, tournament)
    number = whole_number(request.GET.get("round", "")) if page == "pairings" else None
    topics = [tournament_topic(pk)]
    render: Callable[[], Event]
    if page in RESULTS:
        render = partial(_results, tournament, insider, page)
    elif page in ("pairings", "projector"):
        render = _Scoreboard(tournament, insider, page, number).render
        topics.append(scores_topic(pk))
    else:
        raise NotFound(_("There is no stream at this address."))
    return Feed.of_html(("public", pk, page, number, insider), tournament.club, topics, render)


def club_feed(request: HttpRequest, actor: Actor, slug: str) -> Feed:
    club = club_for(actor, slug)
    pk, role = club.pk, actor.role_in(club)
    unfinished = club.tournaments.exclude(status=Stage.FINISHED).values_list("pk", flat=True)
    topics = [club_topic(pk), *map(tournament_topic, unfinished)]

    def render() -> Event:
        context = programme(Club.objects.get(pk=pk), role)
        return Event(0, render_to_string("tournaments/club.html#live", context))

    return Feed.of_html(("programme", pk, role), club, topics, render)


def _results(tournament: Tournament, insider: bool, tab: str) -> Event:
    version = version_of(tournament)
    showing = _afresh(tournament, insider)
    context = frame(showing, tab) | RESULTS[tab](showing)
    body = render_to_string(f"tournaments/{tab}.html#live", context)
    return Event(version, _heading(showing, tab) + body)


@dataclass
class _Scoreboard:
    """It keeps the round between changes to the tournament, so a hand costs two small queries."""

    tournament: Tournament
    insider: bool
    page: str
    number: int | None
    _loaded: tuple[int, int] | None = None
    _view: RoundView | None = None
    _entries: dict[int, Listed] = field(default_factory=dict)
    _layout: str = ""
    _heading: str = ""
    _bids: BidsInPlay = field(init=False)

    def render(self) -> Event:
        version = version_of(self.tournament)
        # A league's pages move on to another round by the calendar alone.
        state = version, round_to_show(self.tournament) if self.tournament.has_fixtures else 0
        if state != self._loaded:
            self._load(version)
            self._loaded = state
        elif self._view:
            self._view = _with_latest_hands(self._view, self._entries)
        scores = scores_of(self._view, self._layout)
        if self._view and self.page == "projector":
            scores["bids"] = self._bids.at(self._view)
        return Event(version, self._heading + json_script(scores, "scores"))

    def _load(self, version: int) -> None:
        showing = _afresh(self.tournament, self.insider)
        self._view, self._entries = None, showing.entries
        self._bids = BidsInPlay(insider=self.insider)
        with suppress(NotFound):  # The round was taken back, as the page will find.
            self._view = showing.round_view(self.number)
        if self.page == "pairings":
            self._layout = layout_of(showing, self._view)
            self._heading = _heading(showing, self.page)
        else:
            self._layout = layout_of_slides(showing, version)


def _with_latest_hands(view: RoundView, entries: dict[int, Listed]) -> RoundView:
    rows = Match.objects.filter(pairing__round=view.round)
    latest = {row["pk"]: row for row in rows.values("pk", *_MOVED_BY_A_HAND)}
    for table in view.tables:
        if (match := table.match) and match.pk in latest:
            for name in _MOVED_BY_A_HAND:
                setattr(match, name, latest[match.pk][name])
    return replace(view, tables=tables_from([table.pairing for table in view.tables], entries))


def _afresh(tournament: Tournament, insider: bool) -> Showing:
    return Showing(Tournament.objects.select_related("club").get(pk=tournament.pk), insider)


def _heading(showing: Showing, tab: str) -> str:
    return render_to_string("tournaments/heading.html", frame(showing, tab))
