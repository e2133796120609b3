"""Which poster an address means, for the pages and the API."""

from django.http import HttpRequest

from clubs.access import Actor, club_for
from core.sharing.posters import Poster
from rankings.presenters.nights import night_poster
from rankings.presenters.posters import leaderboard_poster, player_poster
from rankings.selectors.nights import latest_night, night_called
from rankings.views.reading import board_for, history_for


def players(request: HttpRequest, actor: Actor, slug: str) -> Poster:
    return leaderboard_poster(board_for(request, slug, actor), teams=False)


def teams(request: HttpRequest, actor: Actor, slug: str) -> Poster:
    return leaderboard_poster(board_for(request, slug, actor), teams=True)


def player(request: HttpRequest, actor: Actor, slug: str, player_id: int) -> Poster:
    history = history_for(request, actor, slug, player_id)
    return player_poster(history.board, history.player)


def tonight(request: HttpRequest, actor: Actor, slug: str) -> Poster:
    club = club_for(actor, slug)
    return night_poster(club, latest_night(club), live=True)


def night(request: HttpRequest, actor: Actor, slug: str, night_id: str) -> Poster:
    club = club_for(actor, slug)
    return night_poster(club, night_called(club, night_id), live=False)
