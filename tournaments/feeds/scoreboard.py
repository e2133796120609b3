"""The stream of the scoreboard that stays with one table from round to round."""

from django.http import HttpRequest

from clubs.access import Actor
from core.live.bus import Event
from core.live.feeds import Feed
from scoring.presenters.scoreboard import scoreboard_html
from scoring.views.sharing import broadcaster
from tournaments.access import tournament_to_watch
from tournaments.presenters.public.scoreboard import match_at_table
from tournaments.topics import scores_topic, tournament_topic


def feed(request: HttpRequest, actor: Actor, tournament_id: str, table: int) -> Feed:
    tournament = tournament_to_watch(broadcaster(request, actor), tournament_id)
    pk = tournament.pk

    def page() -> Event:
        return Event(0, scoreboard_html(match_at_table(tournament, table)))

    topics = [tournament_topic(pk), scores_topic(pk)]
    return Feed.of_html(("scoreboard", pk, table), tournament.club, topics, page)
