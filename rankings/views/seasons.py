"""A club's seasons, and each one's league table."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs.access import actor_of, club_for
from clubs.models import Role
from core.text.bidi import isolate
from core.web.editing import editing
from core.web.forms import form_page
from core.web.questions import Question, asking
from core.web.refusals import refusals_on
from rankings.forms import SeasonForm
from rankings.models import Season
from rankings.selectors.honours import league_table
from rankings.selectors.leaderboards import Leaderboard, season_of
from rankings.services.seasons import change_season, delete_season
from rankings.views.leaderboards import leaders_in_words
from rankings.views.reading import board_context, board_for, game_for, page_of

ROWS = 100


@require_safe
def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_for(request, slug)
    context = board_context(board) | {
        "section": "seasons",
        "seasons": board.club.seasons.all(),
        "today": timezone.localdate(timezone=board.club.zone),
    }
    return render(request, "rankings/seasons.html", context)


@require_safe
def league(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    season = season_of(club, pk)
    board = Leaderboard(club, game_for(request, club), season, insider=actor.has_role(club))
    table = league_table(board, season)
    page = page_of(request, table["rows"], ROWS)
    context = board_context(board) | {
        "section": "seasons",
        "season": season,
        "current": table["current"],
        "page": page,
        "description": leaders_in_words(table["rows"], "points"),
    }
    return render(request, "rankings/league.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, slug: str, pk: int | None = None) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    year = timezone.localdate(timezone=club.zone).year
    this_year = Season(
        club=club, name=str(year), starts_on=date(year, 1, 1), ends_on=date(year, 12, 31)
    )

    def draw(data: QueryDict | None) -> SeasonForm:
        return SeasonForm(data, season=this_year if pk is None else season_of(club, pk))

    with editing(request, draw, lock=club) as form:
        if form.is_valid():
            with refusals_on(form):
                return redirect(change_season(season=form.season, by=actor, **form.cleaned_data))
    return form_page(request, "rankings/season_form.html", form, club=club, season_id=pk)


@require_POST
def delete(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    actor = actor_of(request)
    season = season_of(club_for(actor, slug), pk)
    question = Question(
        _("Delete the season %(name)s?") % {"name": isolate(season.name)},
        _("Its dates and its league points go. Its matches and tournaments stay."),
        yes=_("Delete the season"),
        back=reverse("seasons", args=[slug]),
    )
    with asking(request, question):
        delete_season(season=season, by=actor)
    messages.success(
        request, _("The season is deleted. Its matches and tournaments are still here.")
    )
    return redirect("seasons", slug)
