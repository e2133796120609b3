"""A tournament's public pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.errors import NotFound
from core.text.names import MAX_NAME_LENGTH, search_key, tidy
from core.web.addresses import absolute_url, qr_code, shareable_url
from tournaments.presenters.public.bracket import draw_bracket
from tournaments.presenters.public.crosstable import lay_out_crosstables, outcome_letters
from tournaments.presenters.public.fixtures import lay_out_fixtures
from tournaments.presenters.public.pairings import answers_to, layout_of, live_tables
from tournaments.presenters.public.posters import standings_poster
from tournaments.presenters.public.showing import Showing, showing_for
from tournaments.presenters.public.slides import layout_of_slides, slides_of
from tournaments.presenters.public.standings import lay_out_standings
from tournaments.presenters.public.workings import account_for
from tournaments.selectors import version_of

Context = dict[str, Any]

RESULTS: dict[str, Callable[[Showing], Context]] = {
    "standings": lambda showing: {"layout": lay_out_standings(showing)},
    "crosstable": lambda showing: {
        "crosstables": lay_out_crosstables(showing),
        "letters": outcome_letters(),
    },
    "fixtures": lay_out_fixtures,
    "bracket": lambda showing: {"drawing": draw_bracket(showing)},
}
"""The pages that no hand changes until it ends a match. Their streams send them whole."""


def public_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view of `(request, showing)`. `plugins.cached_pages` lists those that are cached."""

    @require_safe
    @wraps(view)
    def serve(request: HttpRequest, tournament_id: str, **arguments: Any) -> HttpResponse:
        return view(request, showing_for(request, tournament_id), **arguments)

    return serve


def frame(showing: Showing, tab: str) -> Context:
    return {"showing": showing, "tournament": showing.tournament, "tab": tab}


@public_page
def results(request: HttpRequest, showing: Showing, tab: str) -> HttpResponse:
    return _page(request, showing, tab, RESULTS[tab](showing))


@public_page
def pairings(request: HttpRequest, showing: Showing, number: int | None = None) -> HttpResponse:
    """Without a number, it follows the tournament from round to round."""
    view = showing.round_view(number)
    query = tidy(request.GET.get("q", ""))[:MAX_NAME_LENGTH]
    tables = live_tables(view, query) if view else []
    byes = [(bye, answers_to(bye.entry, search_key(query))) for bye in view.byes] if view else []
    context = {
        "view": view,
        "number": number,
        "tables": tables,
        "byes": byes,
        "query": query,
        "found": any(table.found for table in tables) or any(found for _bye, found in byes),
        "layout": layout_of(showing, view),
    }
    return _page(request, showing, "pairings", context)


@public_page
def workings(
    request: HttpRequest, showing: Showing, entry_id: int, whole_page: bool = True
) -> HttpResponse:
    """What a row of the standings opens to show, or leads to where there is no script."""
    entry = showing.entries.get(entry_id)
    if entry is None:
        raise NotFound(_("This tournament has no entry %(id)s."), id=entry_id)
    context = {"entry": entry, "account": account_for(showing, entry)}
    if whole_page:
        return _page(request, showing, "entry", context)
    return render(request, "tournaments/workings.html", frame(showing, "entry") | context)


@public_page
def projector(request: HttpRequest, showing: Showing) -> HttpResponse:
    tournament = showing.tournament
    # Read first: a page must never claim to be newer than what it shows.
    version = version_of(tournament)
    tournament.refresh_from_db()
    otherwise = "tournament-register" if tournament.takes_registrations else "tournament"
    name = "tournament-pairings" if showing.round_in_play else otherwise
    url = shareable_url(request, reverse(name, args=[tournament.public_id]))
    context = {
        "layout": layout_of_slides(showing, version),
        "slides": slides_of(showing),
        "qr": qr_code(url, _("This tournament on your phone")),
    }
    return _page(request, showing, "projector", context)


@public_page
def share(request: HttpRequest, showing: Showing) -> HttpResponse:
    return _page(request, showing, "share", {"poster": standings_poster(showing.tournament)})


def _page(request: HttpRequest, showing: Showing, tab: str, context: Context) -> HttpResponse:
    poster_path = request.path if tab == "pairings" else showing.tournament.get_absolute_url()
    shared = frame(showing, tab) | {"origin": absolute_url(request, ""), "poster_path": poster_path}
    return render(request, f"tournaments/{tab}.html", shared | context)
