"""A club's home page, and the directory of public clubs."""

from typing import Any

from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from clubs.access import actor_of, club_for
from clubs.models import Club, Visibility
from core.text.names import search_key
from rankings.selectors.leaderboards import Leaderboard, games_played
from rankings.selectors.nights import latest_night
from rankings.views.leaderboards import leaders_in_words
from rankings.views.reading import page_of, search_of
from scoring.models import game_choices
from scoring.views.recent import remember
from tournaments.models import Stage

CARDS = 6
PAST = 3
LEADERS = 5
CLUBS = 30


def home_context(club: Club, *, insider: bool) -> dict[str, Any]:
    matches = club.matches.kept().with_players().order_by("-played_at", "-pk")
    night = latest_night(club)
    playing = list(night.in_play[: CARDS + 1]) if night else []
    boards = [Leaderboard(club, game, insider=insider) for game in games_played(club)]
    finished = club.tournaments.filter(status=Stage.FINISHED)
    # Those under way, then the soonest.
    coming = club.tournaments.exclude(status=Stage.FINISHED).order_by(
        "-status", F("starts_at").asc(nulls_last=True), "-pk"
    )
    names = dict(game_choices())
    return {
        "club": club,
        "insider": insider,
        "playing": playing[:CARDS],
        "more_playing": len(playing) > CARDS,
        "coming": list(coming[:CARDS]),
        "past": list(finished.order_by("-finished_at")[:PAST]),
        "recent": list(matches.settled()[:CARDS]),
        "leaders": [(board, names[board.game], board.leaders(LEADERS)) for board in boards],
    }


@require_safe
def home(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    if not club.is_claimed:
        return redirect("night", slug)
    context = home_context(club, insider=actor.has_role(club)) | {"tab": "home"}
    context["description"] = leaders_in_words(
        context["leaders"][0][2] if context["leaders"] else []
    )
    return remember(request, render(request, "rankings/home.html", context), club=club)


@require_safe
def results(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    finished = club.matches.settled().with_players().order_by("-played_at", "-pk")
    context = {
        "club": club,
        "insider": actor.has_role(club),
        "page": page_of(request, finished, 5 * CARDS),
        "tab": "home",
    }
    return render(request, "rankings/results.html", context)


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    search, public = search_of(request), Club.objects.filter(visibility=Visibility.PUBLIC)
    names = public.order_by("name", "pk").values_list("pk", "name")
    wanted = search_key(search)
    found = [row for row in names if wanted in search_key(row[1])] if search else names
    page = page_of(request, found, CLUBS)
    clubs = public.filter(pk__in=[pk for pk, _name in page]).annotate(size=Count("players"))
    context = {"search": search, "page": page, "clubs": clubs.order_by("name", "pk")}
    return render(request, "rankings/directory.html", context)
