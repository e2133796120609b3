from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of, club_for
from clubs.models import Role
from core.web.editing import editing
from core.web.forms import form_page
from core.web.refusals import refusals_on
from scoring.forms.house_rules import ClubRulesForm
from scoring.rules import GAMES
from scoring.services.club_rules import default_rules, set_default_rules


@never_cache
@require_http_methods(["GET", "POST"])
def club_rules(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)

    def draw(data: QueryDict | None) -> ClubRulesForm:
        return ClubRulesForm(data, rules=[default_rules(club, game) for game in GAMES])

    with editing(request, draw, lock=club) as form:
        if form.is_valid():
            with refusals_on(form):
                set_default_rules(club=club, changes=form.cleaned_data, by=actor)
                messages.success(request, _("Saved."))
                return redirect("club-rules", slug)
    return form_page(request, "clubs/house_rules.html", form, club=club, tab="settings")
