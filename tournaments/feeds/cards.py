"""A card's stream. It hears its own table's hands, and never another's."""

from django.http import HttpRequest

from clubs.access import Actor
from core.live.feeds import Feed
from core.text.names import whole_number
from scoring.access import match_to_watch
from scoring.topics import match_topic
from tournaments.models import Tournament
from tournaments.presenters.cards.live import LiveCard
from tournaments.presenters.cards.situation import Situation
from tournaments.selectors.room import room_of
from tournaments.topics import tournament_topic
from tournaments.views.cards.keys import held_card


def feed(request: HttpRequest, actor: Actor, tournament: Tournament) -> Feed:
    """With `?match=`, it serves that match's scoring page in place of the match's own stream."""
    entry = held_card(actor, tournament.public_id, whole_number(request.GET.get("entry", "")))
    match_id = request.GET.get("match")
    scoring = match_to_watch(actor, match_id, even_deleted=True) if match_id else None
    number = whole_number(request.GET.get("round", ""))
    match = scoring or Situation(room_of(tournament), entry, number).match
    topics = [tournament_topic(tournament.pk), *([match_topic(match.pk)] if match else [])]
    key = ("card", entry.pk, match_id, number)
    return Feed.of_html(key, tournament.club, topics, LiveCard(entry, scoring, number).event)
