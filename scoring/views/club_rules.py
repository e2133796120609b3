from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of, club_for
from clubs.models import Role
from core.web.forms import posted, refusals_as_notices
from scoring.forms.house_rules import RulesForm
from scoring.rules import GAMES
from scoring.services.club_rules import default_rules, set_default_rules


@never_cache
@require_http_methods(["GET", "POST"])
def club_rules(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    forms = {
        game: RulesForm(posted(request), rules=default_rules(club, game), prefix=game)
        for game in GAMES
    }
    if all(form.is_valid() for form in forms.values()):
        with refusals_as_notices(request):
            changes = {game: form.rules() for game, form in forms.items()}
            set_default_rules(club=club, changes=changes, by=actor)
            messages.success(request, _("Saved."))
            return redirect("club-rules", slug)
    games = [(_(GAMES[game].label), form) for game, form in forms.items()]
    context = {"club": club, "tab": "settings", "games": games}
    status = 400 if request.method == "POST" else 200
    return render(request, "clubs/house_rules.html", context, status=status)
