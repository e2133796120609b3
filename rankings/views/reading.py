"""What a reader's address asks for: the club, the game, the season and the page."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubs.access import Actor, actor_of, club_for
from clubs.models import Club
from core.errors import NotFound
from core.text.names import MAX_NAME_LENGTH, tidy, whole_number
from rankings.models import Season
from rankings.selectors.leaderboards import Leaderboard, main_game, season_of
from rankings.selectors.players import PlayerHistory, games_of, player_to_show
from scoring.models import game_choices
from scoring.rules import GAMES


def board_for(request: HttpRequest, slug: str, actor: Actor | None = None) -> Leaderboard:
    actor = actor or actor_of(request)
    club = club_for(actor, slug)
    season = season_for(request, club)
    return Leaderboard(club, game_for(request, club), season, insider=actor.has_role(club))


def history_for(request: HttpRequest, actor: Actor, slug: str, player_id: int) -> PlayerHistory:
    """By default in the game that the player has played most."""
    club = club_for(actor, slug)
    insider = actor.has_role(club)
    player = player_to_show(club, player_id, insider=insider)
    game = game_for(request, club, *games_of(player)[:1])
    board = Leaderboard(club, game, season_for(request, club), insider=insider)
    return PlayerHistory(board, player)


def season_for(request: HttpRequest, club: Club) -> Season | None:
    asked = request.GET.get("season")
    return season_of(club, whole_number(asked) or 0) if asked else None


def game_for(request: HttpRequest, club: Club, usual: str = "") -> str:
    game = request.GET.get("game") or usual or main_game(club)
    if game not in GAMES:
        raise NotFound(_("Kaboot does not score that game."))
    return game


def board_context(board: Leaderboard) -> dict[str, Any]:
    games = dict(game_choices())
    return {
        "club": board.club,
        "board": board,
        "games": games.items(),
        "game_name": games[board.game],
        "tab": "rankings",
    }


def search_of(request: HttpRequest) -> str:
    return tidy(request.GET.get("q", "")[:MAX_NAME_LENGTH])


def page_of(request: HttpRequest, items: Any, size: int) -> Page[Any]:
    return Paginator(items, size).get_page(whole_number(request.GET.get("page", "")) or 1)
