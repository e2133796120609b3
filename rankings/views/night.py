"""One link for the group: the night's table, and every table in play."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import actor_of, club_for
from clubs.models import Club, Role
from rankings.selectors.night import night_table, tonights_matches
from scoring.models import Status
from scoring.views.recent import remember

MOST_MATCHES = 200


def night_context(club: Club, *, insider: bool) -> dict[str, Any]:
    # Those in play first: a tournament's night, or an imported day, may hold thousands.
    tonight = tonights_matches(club.pk).with_players().order_by("-status", "-played_at", "-pk")
    matches = list(tonight[:MOST_MATCHES])
    for match in matches:
        match.club = club
    return {
        "club": club,
        "insider": insider,
        "table": night_table(club, insider=insider),
        "playing": [match for match in matches if match.status == Status.PLAYING],
        "finished": [match for match in matches if match.status == Status.FINISHED],
    }


@require_safe
def night(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    context = night_context(club, insider=actor.has_role(club))
    if actor.has_role(club, Role.ORGANISER):
        deleted = club.matches.exclude(deleted_at=None).filter(event="").with_players()
        context["deleted"] = deleted.order_by("-deleted_at")[:20]
    context |= {"is_host": actor.holds(club.host_key), "tab": "night"}
    return remember(request, render(request, "rankings/night.html", context), club=club)
