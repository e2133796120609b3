"""Which poster an address means, for the pages and the API."""

from django.http import HttpRequest

from clubs.access import Actor
from core.sharing.posters import Poster
from tournaments.access import tournament_to_watch
from tournaments.presenters.public.posters import round_poster, standings_poster


def standings(request: HttpRequest, actor: Actor, tournament_id: str) -> Poster:
    return standings_poster(tournament_to_watch(actor, tournament_id))


def pairings(
    request: HttpRequest, actor: Actor, tournament_id: str, number: int | None = None
) -> Poster:
    return round_poster(tournament_to_watch(actor, tournament_id), number)
