"""A match's stream."""

from django.http import HttpRequest

from clubs.access import Actor
from clubs.topics import club_topic
from core.live.bus import Event
from core.live.feeds import Feed, FeedRoutes, wants_html
from scoring.access import match_to_watch, may_score
from scoring.presenters.live import live_match
from scoring.presenters.scoreboard import scoreboard_html
from scoring.representation import event_of
from scoring.selectors.sheets import load_sheet, seated_match
from scoring.topics import bids_topic, match_topic, story_topic
from scoring.views.sharing import broadcaster


def match_feed(request: HttpRequest, actor: Actor, match_id: str) -> Feed:
    match = match_to_watch(actor, match_id, even_deleted=wants_html(request))
    pk, topics = match.pk, [match_topic(match.pk)]
    scoring = request.GET.get("page") == "score" and may_score(actor, match)

    live = live_match(pk)

    def page() -> Event:
        if (drawings := live.get()) is None:
            return Event(0, "")
        return Event(drawings.sheet.match.revision, drawings.html(insider=scoring, scoring=scoring))

    def state() -> Event:
        match = seated_match(pk)
        return event_of(load_sheet(match)) if match else Event(0, "")

    if wants_html(request):
        extras = [] if scoring else [story_topic(pk)]
        return Feed.of_html(("match", pk, scoring), match.club, topics + extras, page)
    return Feed.of_json(("match", pk), match.club, topics, state, takes_events=True)


def scoreboard_feed(request: HttpRequest, actor: Actor, match_id: str) -> Feed:
    """It hears the whole club, since the table's next match may not exist yet."""
    match = match_to_watch(broadcaster(request, actor), match_id, even_deleted=True)
    pk, club = match.pk, match.club

    def page() -> Event:
        return Event(0, scoreboard_html(seated_match(pk)))

    return Feed.of_html(("scoreboard", pk), club, [club_topic(club.pk), bids_topic(club.pk)], page)


FEEDS: FeedRoutes = {
    "matches/<slug:match_id>/": match_feed,
    "matches/<slug:match_id>/scoreboard/": scoreboard_feed,
}
