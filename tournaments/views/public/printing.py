"""Pages for paper, and tables to save."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import actor_of, require_role
from clubs.models import Role
from core.errors import NotFound
from core.text.names import name_key, whole_number
from core.web.addresses import absolute_url, qr_code, shareable_url
from scoring.models import game_choices
from scoring.rules import GAMES, rules_for
from tournaments.access import entry_of
from tournaments.models import EntryStatus
from tournaments.presenters.exports import export
from tournaments.presenters.public.bracket import draw_bracket
from tournaments.presenters.public.fixtures import lay_out_fixtures
from tournaments.presenters.public.pairings import live_tables, seats_by_name
from tournaments.presenters.public.score_sheets import ScoreSheet, sheets_for
from tournaments.presenters.public.showing import Showing, showing_for
from tournaments.presenters.public.standings import lay_out_standings
from tournaments.selectors import RoundView, entries_of
from tournaments.selectors.fees import takings_of
from tournaments.views.public.pages import frame

T = TypeVar("T")

CARDS_A_PAGE = 6
SHEETS_A_PAGE = 2


@require_safe
def index(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _paper(request, showing_for(request, tournament_id), "index", games=game_choices())


@require_safe
@never_cache
def cards(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Every entry that has a place, or with `?entry=` just that one."""
    showing = showing_for(request, tournament_id)
    tournament = showing.tournament
    require_role(actor_of(request), tournament.club, Role.ORGANISER)
    if "entry" in request.GET:
        entries = [entry_of(tournament, whole_number(request.GET["entry"]) or 0)]
    else:
        placed = entries_of(tournament).filter(status=EntryStatus.ENTERED)
        entries = list(placed.prefetch_related(None))
    origin = shareable_url(request, "")
    links = [(entry, origin + entry.card_url) for entry in entries]
    made = [(entry, url, qr_code(url, str(entry))) for entry, url in links]
    return _paper(request, showing, "cards", pages=_in_pages(made, CARDS_A_PAGE))


@require_safe
@never_cache
def door(request: HttpRequest, tournament_id: str) -> HttpResponse:
    showing = showing_for(request, tournament_id)
    tournament = showing.tournament
    require_role(actor_of(request), tournament.club, Role.ORGANISER)
    entries = sorted(entries_of(tournament).prefetch_related(None), key=lambda e: name_key(str(e)))
    return _paper(
        request, showing, "door", entries=entries, takings=takings_of(tournament, entries)
    )


@require_safe
def pairings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    showing = showing_for(request, tournament_id)
    view = _asked_round(request, showing) or showing.round_view()
    seats = seats_by_name(view) if view and request.GET.get("by") == "name" else []
    tables = live_tables(view) if view else []
    return _paper(request, showing, "pairings", view=view, seats=seats, tables=tables)


@require_safe
def sheets(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """A page of blank sheets, or with `?round=` a sheet for each of its tables."""
    showing = showing_for(request, tournament_id)
    tournament = showing.tournament
    game = request.GET.get("game", tournament.game)
    if game not in GAMES:
        raise NotFound(_("Kaboot does not score that game."))
    rules = GAMES[game](**tournament.rules) if game == tournament.game else rules_for(game)
    view = _asked_round(request, showing)
    made = sheets_for(view) if view else [ScoreSheet(rules)] * SHEETS_A_PAGE
    return _paper(request, showing, "sheets", view=view, pages=_in_pages(made, SHEETS_A_PAGE))


@require_safe
def fixtures(request: HttpRequest, tournament_id: str) -> HttpResponse:
    showing = showing_for(request, tournament_id)
    return _paper(request, showing, "fixtures", **lay_out_fixtures(showing))


@require_safe
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    showing = showing_for(request, tournament_id)
    return _paper(request, showing, "standings", layout=lay_out_standings(showing))


@require_safe
def bracket(request: HttpRequest, tournament_id: str) -> HttpResponse:
    showing = showing_for(request, tournament_id)
    drawing = draw_bracket(showing)
    parts = drawing.parts(most_rows=8, most_columns=6) if drawing else []
    return _paper(request, showing, "bracket", drawing=drawing, parts=parts)


@require_safe
def save(request: HttpRequest, tournament_id: str, table: str, kind: str) -> HttpResponse:
    showing = showing_for(request, tournament_id)
    if table == "entries":
        require_role(actor_of(request), showing.tournament.club, Role.ORGANISER)
    return export(showing.tournament, table=table, kind=kind, insider=showing.insider)


def _asked_round(request: HttpRequest, showing: Showing) -> RoundView | None:
    asked = request.GET.get("round")
    return showing.round_view(whole_number(asked) or 0) if asked else None


def _in_pages(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _paper(request: HttpRequest, showing: Showing, name: str, **context: Any) -> HttpResponse:
    shared = frame(showing, "print") | {"origin": absolute_url(request, "")}
    return render(request, f"tournaments/print/{name}.html", shared | context)
