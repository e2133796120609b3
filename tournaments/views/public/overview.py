from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.access import actor_of
from tournaments.access import tournament_to_watch


def overview(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_to_watch(actor_of(request), tournament_id)
    return render(request, "base.html", {"tournament": tournament})
