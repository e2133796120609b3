"""Which poster an address means, for the pages and the API, and a table's scoreboard."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from clubs.access import Actor, actor_of
from core.sharing.posters import Poster
from scoring.views.sharing import broadcaster, scoreboard_page
from tournaments.access import tournament_to_watch
from tournaments.presenters.public.posters import round_poster, standings_poster
from tournaments.presenters.public.scoreboard import match_at_table


def standings(request: HttpRequest, actor: Actor, tournament_id: str) -> Poster:
    return standings_poster(tournament_to_watch(actor, tournament_id))


def pairings(
    request: HttpRequest, actor: Actor, tournament_id: str, number: int | None = None
) -> Poster:
    return round_poster(tournament_to_watch(actor, tournament_id), number)


@require_safe
def scoreboard(request: HttpRequest, tournament_id: str, table: int) -> HttpResponse:
    tournament = tournament_to_watch(broadcaster(request, actor_of(request)), tournament_id)
    stream = f"/live/tournaments/{tournament_id}/tables/{table}/scoreboard/"
    return scoreboard_page(request, match_at_table(tournament, table), stream)
