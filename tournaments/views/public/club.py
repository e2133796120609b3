from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import actor_of, club_for
from clubs.models import Club, Role
from core.web.addresses import absolute_url
from tournaments.models import Stage
from tournaments.selectors import tournaments_of


def programme(club: Club, role: Role | None) -> dict[str, Any]:
    """Those under way, then those to come with the soonest first, then the past."""
    found = list(tournaments_of(club))
    playing, coming, past = (
        [each for each in found if each.status == stage]
        for stage in (Stage.PLAYING, Stage.OPEN, Stage.FINISHED)
    )
    lists = {"playing": playing, "coming": coming[::-1], "past": past}
    organiser = role in (Role.ORGANISER, Role.OWNER)
    return {"club": club, "member": role is not None, "organiser": organiser, **lists}


@require_safe
def club_tournaments(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    context = programme(club, actor.role_in(club))
    context |= {"tab": "tournaments", "origin": absolute_url(request, "")}
    return render(request, "tournaments/club.html", context)
