"""The stream that programs get: the tournament, its latest round, and the standings."""

import json

from django.http import HttpRequest
from rest_framework.utils.encoders import JSONEncoder

from clubs.access import Actor
from core.live.bus import Event
from core.live.feeds import Feed
from tournaments import selectors
from tournaments.access import is_insider
from tournaments.api.serializers.room import AnnouncementSerializer
from tournaments.api.serializers.rounds import RoundSerializer
from tournaments.api.serializers.standings import StandingsSerializer
from tournaments.api.serializers.tournaments import TournamentSerializer
from tournaments.models import Tournament
from tournaments.selectors.announcements import announcements_of
from tournaments.topics import scores_topic, tournament_topic


def feed(request: HttpRequest, actor: Actor, tournament: Tournament) -> Feed:
    pk, insider = tournament.pk, is_insider(actor, tournament)
    topics = [tournament_topic(pk), scores_topic(pk)]
    key = ("tournament", pk, insider)
    return Feed.of_json(key, tournament.club, topics, lambda: _state(tournament, insider=insider))


def _state(known: Tournament, *, insider: bool) -> Event:
    revision = selectors.version_of(known, live=True)
    tournament = Tournament.objects.select_related("club").get(pk=known.pk)
    entries = selectors.listed_entries(tournament, insider=insider)
    latest = selectors.current_round(tournament, insider=insider, entries=entries)
    standings = selectors.standings_of(tournament, insider=insider, entries=entries)
    announcements = announcements_of(tournament, insider=insider)
    state = TournamentSerializer.of(tournament, insider=insider) | {
        "revision": revision,
        "round": RoundSerializer.of(latest) if latest else None,
        "standings": StandingsSerializer.of(standings),
        "announcements": [AnnouncementSerializer.of(each) for each in announcements],
    }
    return Event(revision, json.dumps(state, cls=JSONEncoder, separators=(",", ":")))
