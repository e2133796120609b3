"""The leaderboards, the one that a club embeds, and the page that explains them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from clubs.access import Actor
from core.text.bidi import isolate
from core.text.names import whole_number
from core.web.addresses import shareable_url
from rankings.computed.entries import TEAM_MATCHES
from rankings.ratings import PROVISIONAL_MATCHES, START, Rating, chance
from rankings.selectors.leaderboards import Leaderboard, Row
from rankings.views.reading import board_context, board_for, page_of, search_of

ROWS = 30
EMBEDDED_ROWS = 10
MOST_EMBEDDED_ROWS = 100


@require_safe
def leaderboard(request: HttpRequest, slug: str, *, teams: bool = False) -> HttpResponse:
    board, search = board_for(request, slug), search_of(request)
    lines = board.by_place(teams=teams, search=search)
    everyone = bool(search) or "all" in request.GET
    page = page_of(request, lines if everyone else lines.filter(active=True), ROWS)
    rows = (board.describe_teams if teams else board.describe_players)(list(page))
    context = board_context(board) | {
        "section": "teams" if teams else "players",
        "seasons": list(board.club.seasons.all()),
        "search": search,
        "page": page,
        "inactive": 0 if everyone else lines.filter(active=False).count(),
        "rows": rows,
        "team_matches": TEAM_MATCHES,
        "provisional_matches": PROVISIONAL_MATCHES,
        "description": leaders_in_words(rows, position="place"),
    }
    return render(request, "rankings/leaderboard.html", context)


def leaders_in_words(rows: list[Row], by: str = "rating", position: str = "rank") -> str:
    leaders = (f"{row[position]}. {isolate(row['name'])} {row[by]}" for row in rows[:3])
    return " · ".join(leaders) or _("Live scores, results and rankings.")


@xframe_options_exempt
@require_safe
def embedded(request: HttpRequest, slug: str) -> HttpResponse:
    """Always as a stranger sees it, whoever is signed in, since any site may frame it."""
    board = board_for(request, slug, Actor())
    size = min(
        max(whole_number(request.GET.get("rows", "")) or EMBEDDED_ROWS, 1), MOST_EMBEDDED_ROWS
    )
    teams = "teams" in request.GET
    rows = board.leaders(size, teams=teams)
    asked = request.GET.get("lang")
    with translation.override(
        asked if asked in dict(settings.LANGUAGES) else request.LANGUAGE_CODE
    ):
        context = board_context(board) | {"rows": rows, "section": "teams" if teams else "players"}
        return render(request, "rankings/embedded.html", context)


def embedding_code(request: HttpRequest, board: Leaderboard) -> str:
    query: dict[str, str | int] = {
        "game": board.game,
        "rows": EMBEDDED_ROWS,
        "lang": request.LANGUAGE_CODE,
    }
    query |= {"season": board.season.pk} if board.season else {}
    path = f"{reverse('rankings-embedded', args=[board.club.slug])}?{urlencode(query)}"
    markup = '<iframe src="{}" title="{}" width="100%" height="700" frameborder="0"></iframe>'
    return format_html(markup, shareable_url(request, path), _("Rankings"))


@require_safe
def explained(request: HttpRequest) -> HttpResponse:
    def odds(lead: int) -> float:
        strong, weak = Rating(START + lead, 0, False), Rating(START, 0, False)
        return chance((strong, strong), (weak, weak))

    context = {
        "start": START,
        "provisional": PROVISIONAL_MATCHES,
        "odds": [(lead, odds(lead)) for lead in (0, 25, 50, 100, 200, 400)],
    }
    return render(request, "rankings/explained.html", context)
