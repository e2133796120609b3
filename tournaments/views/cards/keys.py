from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubs.access import keep_keys
from tournaments.access import card_for


def take_card(request: HttpRequest, tournament_id: str, key: str) -> HttpResponse:
    entry = card_for(tournament_id, key)
    keep_keys(request, key)
    return redirect(entry.tournament)
