"""The sample club, from its players to tonight."""

from datetime import date, timedelta

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from clubs.models import Club
from clubs.services.players import edit_player
from clubs.services.slugs import DEMO_SLUG
from clubs.services.teams import add_team
from config.demo import events, nights
from config.demo.cards import Deck
from config.demo.people import HIDDEN, TEAMS
from config.demo.sheets import KABOOT
from core.db.transactions import writing
from core.jobs import snapshots
from rankings.services.seasons import create_season
from scoring.models import Change, Match

NAME = "Sample Club (made up)"
TEAMS_IN_TONIGHTS_TOURNAMENT = 13


def add_sample_club() -> Club:
    """All of it or none, so that a run cut short leaves nothing behind."""
    with writing():
        club = Club.objects.create(slug=DEMO_SLUG, name=NAME, time_zone="Asia/Amman")
        deck, now = Deck(), timezone.now().astimezone(club.zone)
        for name, players in TEAMS.items():
            add_team(club=club, name=name, players=players, by=KABOOT)
        edit_player(club=club, player_id=club.players.get(name=HIDDEN).pk, hidden=True, by=KABOOT)
        _add_seasons(club, now.date())
        nights.play_past_nights(club, deck, now)
        events.play_past_tournaments(club, deck, now)
        played_at = Subquery(Match.objects.filter(pk=OuterRef("match")).values("played_at"))
        Change.objects.filter(club=club).update(at=played_at)
        Club.objects.filter(pk=club.pk).update(created_at=now - timedelta(weeks=nights.WEEKS))

        teams = list(TEAMS)
        nights.play_tonight(club, deck, now, teams[TEAMS_IN_TONIGHTS_TOURNAMENT:])
        events.start_tonights(club, deck, now, teams[:TEAMS_IN_TONIGHTS_TOURNAMENT])
        events.start_league(club, deck, now, teams[-8:])
        events.start_series(club, deck, now, teams[-4:])
        events.announce_next(club, now)
    return club


def _add_seasons(club: Club, today: date) -> None:
    for name, first, last in (("First season", -730, -301), ("Second season", -300, 64)):
        create_season(
            club=club,
            name=name,
            starts_on=today + timedelta(days=first),
            ends_on=today + timedelta(days=last),
            best_results=3,
            by=KABOOT,
        )


def catch_up(club: Club) -> None:
    """Do the worker's job, since there may be no server running yet."""
    while stale := list(snapshots.stale_snapshots().filter(club=club).values_list("pk", flat=True)):
        for pk in stale:
            snapshots.refresh(pk)
