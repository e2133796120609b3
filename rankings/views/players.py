"""A player's pages."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access import actor_of
from core.text.bidi import isolate
from core.text.names import whole_number
from rankings.presenters.charts import Plot
from rankings.selectors.honours import titles
from rankings.selectors.leaderboards import Row
from rankings.selectors.players import PlayerHistory, games_of, player_to_show
from rankings.views.me import bookmarked_in
from rankings.views.reading import board_context, history_for, page_of

MATCHES = 30

PlayerPage = Callable[[HttpRequest, PlayerHistory, dict[str, Any]], HttpResponse]


def _player_page(page: PlayerPage) -> Callable[..., HttpResponse]:
    """Give the page its player's history. A merged player's address leads to the one kept."""

    @require_safe
    @wraps(page)
    def view(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
        history = history_for(request, actor_of(request), slug, pk)
        board, player = history.board, history.player
        if player.pk != pk:
            name = resolve(request.path_info).view_name
            return redirect(reverse(name, args=[slug, player.pk], query=request.GET))
        context = board_context(board) | {"player": player}
        shown = (*games_of(player), board.game)
        context["games"] = [each for each in context["games"] if each[0] in shown]
        return page(request, history, context)

    return view


@_player_page
def player(request: HttpRequest, history: PlayerHistory, context: dict[str, Any]) -> HttpResponse:
    summary = history.summary()
    context |= {"summary": summary, "titles": titles(history.board, history.player)}
    context["me"] = bookmarked_in(request, history.board.club, insider=history.board.insider)
    context["description"] = scope = f"{context['game_name']} · {isolate(history.board.period)}"
    if summary:
        words = _("%(game)s: rated %(rating)s, ranked %(rank)s, with %(won)s won of %(played)s.")
        context["description"] = words % (summary | {"game": scope})
        context["chart"] = _chart(summary["history"])
    return render(request, "rankings/player.html", context)


def _chart(history: list[Row]) -> Row | None:
    """Matches are evenly spaced, since a rating does not move between them."""
    if len(history) < 2:
        return None

    def edge(spread: int) -> list[tuple[int, int]]:
        return [(at["played"] - 1, at["rating"] + spread * at["uncertainty"]) for at in history]

    band = [*edge(1), *reversed(edge(-1))]
    plot = Plot.around([value for _x, value in band], history[-1]["played"] - 1)
    return {
        "plot": plot,
        "band": plot.points(band),
        "trace": plot.points(edge(0)),
        "first": history[0],
        "last": history[-1],
    }


@_player_page
def matches(request: HttpRequest, history: PlayerHistory, context: dict[str, Any]) -> HttpResponse:
    board = history.board
    others = {
        how: player_to_show(board.club, whole_number(asked) or 0, insider=board.insider)
        for how in ("beside", "against")
        if (asked := request.GET.get(how))
    }
    steps = history.newest_first(**{how: other.pk for how, other in others.items()})
    page = page_of(request, steps, MATCHES)
    context |= {"page": page, "matches": history.matches(list(page)), **others}
    context["other"] = next(iter(others.values()), None)
    context["tally"] = {"played": len(steps), **Counter(step.outcome for step in steps)}
    return render(request, "rankings/player_matches.html", context)


@_player_page
def records(request: HttpRequest, history: PlayerHistory, context: dict[str, Any]) -> HttpResponse:
    return render(request, "rankings/player_records.html", context | history.records())
