"""The list of a club's teams, and naming one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of, club_for
from clubs.forms.roster import NewTeamForm, TeamForm
from clubs.models import Role
from clubs.selectors.roster import find_players, find_teams, team_in
from clubs.services import teams
from clubs.views.listing import roster_listing
from core.web.editing import editing
from core.web.forms import form_page, posted
from core.web.refusals import refusals_on

SUGGESTED_PLAYERS = 500


@never_cache
@require_http_methods(["GET", "POST"])
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER if request.method == "POST" else Role.SCORER)
    form = NewTeamForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            pair = [data["one"], data["another"]]
            team = teams.add_team(club=club, players=pair, name=data["name"], by=actor)
            messages.success(request, _("The team %(name)s is added.") % {"name": team})
            return redirect("club-teams", slug)
    known = find_players(club, insider=True).filter(archived=False)[:SUGGESTED_PLAYERS]
    listing = roster_listing(request, club, find_teams)
    return form_page(request, "clubs/teams.html", form, known=known, **listing)


@never_cache
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str, team_id: int) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    team = team_in(club, team_id)

    def draw(data: QueryDict | None) -> TeamForm:
        return TeamForm(data, initial=vars(team_in(club, team_id)))

    with editing(request, draw, lock=club) as form:
        if form.is_valid():
            with refusals_on(form):
                teams.edit_team(club=club, team_id=team_id, by=actor, **form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect("club-teams", slug)
    return form_page(request, "clubs/team_edit.html", form, club=club, team=team)
