"""The desk's tabs, and the links that it hands out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.access import Actor
from clubs.models import Role
from tournaments.access import is_organiser
from tournaments.models import Tournament
from tournaments.presenters.desk.state import Desk
from tournaments.views.desk.actions import page

SUGGESTED_PLAYERS = 500


@page(role=Role.SCORER)
def tables(
    request: HttpRequest, tournament: Tournament, by: Actor, number: int | None = None
) -> HttpResponse:
    return _show(request, Desk(tournament, is_organiser(by, tournament), "tables", number))


@page()
def entries(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    return _show(request, Desk(tournament, organises=True, asked="entries"))


@page()
def history(
    request: HttpRequest, tournament: Tournament, by: Actor, number: int | None = None
) -> HttpResponse:
    return _show(request, Desk(tournament, organises=True, asked="history", number=number))


@page()
def share(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    return render(request, "tournaments/desk/share.html", {"tournament": tournament})


def _show(request: HttpRequest, desk: Desk) -> HttpResponse:
    players = desk.tournament.club.players.filter(archived=False).order_by("name_key")
    known = players.values_list("name", flat=True)[:SUGGESTED_PLAYERS]
    context = {"desk": desk, "tournament": desk.tournament, "known": known}
    return render(request, "tournaments/desk/desk.html", context)
