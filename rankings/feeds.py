"""A club's stream."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import Actor, club_for
from clubs.bus import Event, club_topic
from clubs.models import Club
from rankings.night import NIGHT
from rankings.views.night import night_context
from scoring.live.feeds import Feed, FeedRoutes, wants_html
from scoring.models import Change
from scoring.representation import describe_summary


def club_feed(request: HttpRequest, actor: Actor, slug: str) -> Feed:
    club = club_for(actor, slug)
    insider = actor.has_role(club)

    def page() -> Event:
        revision = club_revision(club)
        context = night_context(club, insider=insider)
        return Event(revision, render_to_string("rankings/night.html#live", context))

    def state() -> Event:
        revision = club_revision(club)
        context = night_context(club, insider=insider)
        matches = [*context["playing"], *context["finished"]]
        for match in matches:
            match.club = club
        summaries = [describe_summary(match, insider=insider) for match in matches]
        return Event.of_json(
            revision,
            {"slug": slug, "revision": revision, "night": context["table"], "matches": summaries},
        )

    key, topics = ("club", club.pk, insider), [club_topic(club.pk)]
    if wants_html(request):
        return Feed.of_html(key, club, topics, page)
    return Feed.of_json(key, club, topics, state)


def club_revision(club: Club) -> int:
    """Grows with each change and each recomputation, with no counter for every table to wait on."""
    latest = Change.objects.filter(club=club).order_by("-pk").values_list("pk", flat=True).first()
    return (latest or 0) + NIGHT.read(club.pk).computed


FEEDS: FeedRoutes = {"clubs/<slug:slug>/": club_feed}
