"""A club's stream."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import Actor, club_for
from clubs.models import Club
from clubs.topics import club_topic
from core.live.bus import Event
from core.live.feeds import Feed, FeedRoutes, wants_html
from rankings.computed.table import RATINGS
from rankings.selectors.night import NIGHT
from rankings.views.clubs import home_context
from rankings.views.night import night_context
from scoring.models import Change, Snapshot
from scoring.representation import describe_summary


def club_feed(request: HttpRequest, actor: Actor, slug: str) -> Feed:
    club = club_for(actor, slug)
    insider = actor.has_role(club)
    at_home = request.GET.get("page") == "home"

    def page() -> Event:
        revision = club_revision(club)
        context = (home_context if at_home else night_context)(club, insider=insider)
        template = "rankings/home.html#live" if at_home else "rankings/night.html#live"
        return Event(revision, render_to_string(template, context))

    def state() -> Event:
        revision = club_revision(club)
        context = night_context(club, insider=insider)
        matches = [*context["playing"], *context["finished"]]
        summaries = [describe_summary(match, insider=insider) for match in matches]
        return Event.of_json(
            revision,
            {"slug": slug, "revision": revision, "night": context["table"], "matches": summaries},
        )

    key, topics = ("club", club.pk, insider, at_home), [club_topic(club.pk)]
    if wants_html(request):
        return Feed.of_html(key, club, topics, page)
    return Feed.of_json(key, club, topics, state)


def club_revision(club: Club) -> int:
    """Grows with each change and each recomputation, with no counter for every table to wait on."""
    latest = Change.objects.filter(club=club).order_by("-pk").values_list("pk", flat=True).first()
    tables = Snapshot.objects.filter(club=club, kind__in=[NIGHT.kind, RATINGS.kind])
    return (latest or 0) + sum(tables.values_list("computed", flat=True))


FEEDS: FeedRoutes = {"clubs/<slug:slug>/": club_feed}
