"""The streams of the public pages.

Only the pairings and the projector hear each hand, and they are sent bare scores. Such a page
fetches itself again when the scores say that they belong to another layout.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import json_script
from django.utils.translation import gettext as _

from clubs.access import Actor, club_for
from clubs.bus import Event, club_topic
from clubs.errors import NotFound
from clubs.models import Club, Role
from clubs.names import whole_number
from scoring.live.feeds import Feed
from tournaments.access import is_insider
from tournaments.models import Stage, Tournament
from tournaments.selectors import version_of
from tournaments.topics import scores_topic, tournament_topic
from tournaments.views.public.club import programme
from tournaments.views.public.pages import RESULTS, frame
from tournaments.views.public.pairings import layout_of, scores_of
from tournaments.views.public.showing import Showing


def feed(request: HttpRequest, actor: Actor, tournament: Tournament) -> Feed:
    page, pk, insider = request.GET["page"], tournament.pk, is_insider(actor, tournament)
    number = whole_number(request.GET.get("round", "")) if page == "pairings" else None
    topics = [tournament_topic(pk)]
    draw: Callable[[Showing, int], str]
    if page in RESULTS:
        draw = partial(_results, tab=page)
    elif page in ("pairings", "projector"):
        draw = partial(_pairings, number=number) if page == "pairings" else _projector
        topics.append(scores_topic(pk))
    else:
        raise NotFound(_("There is no stream at this address."))

    def render() -> Event:
        version = version_of(tournament)
        fresh = Tournament.objects.select_related("club").get(pk=pk)
        return Event(version, draw(Showing(fresh, insider), version))

    return Feed.of_html(("public", pk, page, number, insider), tournament.club, topics, render)


def club_feed(request: HttpRequest, actor: Actor, slug: str) -> Feed:
    club = club_for(actor, slug)
    pk, organiser = club.pk, actor.has_role(club, Role.ORGANISER)
    unfinished = club.tournaments.exclude(status=Stage.FINISHED).values_list("pk", flat=True)
    topics = [club_topic(pk), *map(tournament_topic, unfinished)]

    def render() -> Event:
        context = programme(Club.objects.get(pk=pk), organiser=organiser)
        return Event(0, render_to_string("tournaments/club.html#live", context))

    return Feed.of_html(("programme", pk, organiser), club, topics, render)


def _results(showing: Showing, version: int, tab: str) -> str:
    context = frame(showing, tab) | RESULTS[tab](showing)
    return _heading(showing, tab) + render_to_string(f"tournaments/{tab}.html#live", context)


def _pairings(showing: Showing, version: int, number: int | None) -> str:
    view = None
    with suppress(NotFound):  # The round was taken back, as the page will find.
        view = showing.round_view(number)
    scores = scores_of(view, layout_of(showing, view))
    return _heading(showing, "pairings") + json_script(scores, "scores")


def _projector(showing: Showing, version: int) -> str:
    return json_script(scores_of(showing.round_view(), str(version)), "scores")


def _heading(showing: Showing, tab: str) -> str:
    return render_to_string("tournaments/heading.html", frame(showing, tab))
