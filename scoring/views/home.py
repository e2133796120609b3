from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import actor_of
from scoring.access import may_score
from scoring.views.recent import recent_clubs, recent_matches


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    clubs = recent_clubs(request, actor)
    context = {
        "matches": [(match, may_score(actor, match)) for match in recent_matches(request, actor)],
        "clubs": clubs,
        "own_clubs": [club for club in clubs if actor.has_role(club)],
    }
    return render(request, "scoring/home.html", context)
