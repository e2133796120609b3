"""A tournament's stream: JSON for programs, and HTML for whichever page `?page=` names."""

from django.http import HttpRequest

from clubs.access import Actor
from core.live.feeds import Feed, FeedRoutes, wants_html
from tournaments.access import tournament_to_watch
from tournaments.feeds import cards, desk, public, scoreboard, state


def tournament_feed(request: HttpRequest, actor: Actor, tournament_id: str) -> Feed:
    tournament = tournament_to_watch(actor, tournament_id)
    if not wants_html(request):
        return state.feed(request, actor, tournament)
    page = request.GET["page"]
    pages = desk if page.startswith("desk") else cards if page.startswith("card") else public
    feed: Feed = pages.feed(request, actor, tournament)
    return feed


FEEDS: FeedRoutes = {
    "tournaments/<slug:tournament_id>/": tournament_feed,
    "tournaments/<slug:tournament_id>/tables/<int:table>/scoreboard/": scoreboard.feed,
    "clubs/<slug:slug>/tournaments/": public.club_feed,
}
