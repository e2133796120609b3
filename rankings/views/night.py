"""One link for the group, which follows its latest night, and a page for each night."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from clubs.access import actor_of, club_for
from clubs.models import Club, Role
from rankings.selectors.highlights import highlights_of
from rankings.selectors.night import latest_table, night_table
from rankings.selectors.nights import Night, latest_night, night_called, nights_of
from rankings.selectors.queue import queue_of
from rankings.views.reading import page_of
from scoring.models import Status
from scoring.views.recent import remember

MOST_MATCHES = 200
NIGHTS_ON_A_PAGE = 20


def night_context(club: Club, *, insider: bool) -> dict[str, Any]:
    night = latest_night(club)
    context = _matches_context(club, night, insider=insider)
    if night and night.is_over:
        context["highlights"] = highlights_of(night, insider=insider)
    table = latest_table(club, night, insider=insider)
    return context | {"table": table, "queue": SimpleLazyObject(lambda: queue_of(club))}


def _matches_context(club: Club, night: Night | None, *, insider: bool) -> dict[str, Any]:
    # The unfinished first: a tournament's night, or an imported day, may hold thousands.
    order = ("-status", "-at", "-pk")
    matches = list(night.matches.with_players().order_by(*order)[:MOST_MATCHES]) if night else []
    unfinished = [match for match in matches if match.status == Status.PLAYING]
    over = night is not None and night.is_over
    return {
        "club": club,
        "night": night,
        "insider": insider,
        "matches": matches,
        "playing": [] if over else unfinished,
        "unfinished": unfinished if over else [],
        "finished": [match for match in matches if match.status == Status.FINISHED],
        "tab": "night",
    }


@require_safe
def latest(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    context = night_context(club, insider=actor.has_role(club))
    if actor.has_role(club, Role.ORGANISER):
        deleted = club.matches.exclude(deleted_at=None).filter(event="").with_players()
        context["deleted"] = deleted.order_by("-deleted_at")[:20]
    context["is_host"] = actor.holds(club.host_key)
    return remember(request, render(request, "rankings/night.html", context), club=club)


@require_safe
def summary(request: HttpRequest, slug: str, night_id: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    night, insider = night_called(club, night_id), actor.has_role(club)
    context = _matches_context(club, night, insider=insider) | {
        "table": night_table(night, insider=insider),
        "highlights": highlights_of(night, insider=insider),
    }
    return render(request, "rankings/night_summary.html", context)


@require_safe
def nights(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    page = page_of(request, list(nights_of(club)), NIGHTS_ON_A_PAGE)
    tables = (night_table(night, insider=actor.has_role(club))["rows"] for night in page)
    winners = [[row["name"] for row in rows if row["rank"] == 1 and row["won"]] for rows in tables]
    listed = zip(page, winners, strict=True)
    context = {"club": club, "page": page, "nights": list(listed), "tab": "night"}
    return render(request, "rankings/nights.html", context)
