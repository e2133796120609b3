"""Which poster an address means, for the pages and the API."""

from django.http import HttpRequest

from clubs.access import Actor
from core.sharing.posters import Poster
from rankings.presenters.posters import leaderboard_poster, player_poster
from rankings.views.reading import board_for, history_for


def players(request: HttpRequest, actor: Actor, slug: str) -> Poster:
    return leaderboard_poster(board_for(request, slug, actor), teams=False)


def teams(request: HttpRequest, actor: Actor, slug: str) -> Poster:
    return leaderboard_poster(board_for(request, slug, actor), teams=True)


def player(request: HttpRequest, actor: Actor, slug: str, player_id: int) -> Poster:
    history = history_for(request, actor, slug, player_id)
    return player_poster(history.board, history.player)
