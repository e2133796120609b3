"""A club's stream, and one player's."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import Actor, club_for
from clubs.models import Club
from clubs.topics import club_topic
from core.live.bus import Event
from core.live.feeds import Feed, FeedRoutes, wants_html
from rankings.api.night import NightSerializer
from rankings.computed.night import NIGHT
from rankings.computed.table import RATINGS
from rankings.presenters.me import Me
from rankings.selectors.players import player_to_show
from rankings.views.clubs import home_context
from rankings.views.night import night_context
from scoring.models import Change, Snapshot
from scoring.representation import describe_summary
from tournaments.models import Stage
from tournaments.topics import tournament_topic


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
        summaries = [describe_summary(match, insider=insider) for match in context["matches"]]
        night = NightSerializer.of(context["table"])
        return Event.of_json(
            revision, {"slug": slug, "revision": revision, "night": night, "matches": summaries}
        )

    key, topics = ("club", club.pk, insider, at_home), [club_topic(club.pk)]
    if wants_html(request):
        return Feed.of_html(key, club, topics, page)
    return Feed.of_json(key, club, topics, state)


def player_feed(request: HttpRequest, actor: Actor, slug: str, player_id: int) -> Feed:
    """For the home page. It hears the tournaments that the club had when it was opened."""
    club = club_for(actor, slug)
    insider = actor.has_role(club)
    player = player_to_show(club, player_id, insider=insider)

    def page() -> Event:
        context = {"me": Me(player, insider)}
        return Event(club_revision(club), render_to_string("rankings/me.html#live", context))

    unfinished = club.tournaments.exclude(status=Stage.FINISHED).values_list("pk", flat=True)
    topics = [club_topic(club.pk), *map(tournament_topic, unfinished)]
    return Feed.of_html(("me", player.pk, insider), club, topics, page)


def club_revision(club: Club) -> int:
    """Grows with each change and each recomputation, with no counter for every table to wait on."""
    latest = Change.objects.filter(club=club).order_by("-pk").values_list("pk", flat=True).first()
    tables = Snapshot.objects.filter(club=club, kind__in=[NIGHT.kind, RATINGS.kind])
    return (latest or 0) + sum(tables.values_list("computed", flat=True))


FEEDS: FeedRoutes = {
    "clubs/<slug:slug>/": club_feed,
    "clubs/<slug:slug>/players/<int:player_id>/": player_feed,
}
