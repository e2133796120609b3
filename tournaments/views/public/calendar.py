"""The page that puts a tournament's fixtures, or one team's, into a calendar."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import actor_of
from clubs.models import Visibility
from core.text.names import whole_number
from core.web.addresses import shareable_url
from tournaments.access import tournament_to_watch
from tournaments.selectors import listed_entries
from tournaments.selectors.calendar_codes import calendar_code


@never_cache
@require_safe
def subscribe(request: HttpRequest, tournament_id: str) -> HttpResponse:
    actor = actor_of(request)
    tournament = tournament_to_watch(actor, tournament_id)
    entries = listed_entries(tournament, insider=False)
    entry = entries.get(whole_number(request.GET.get("entry", "")) or 0)
    private = tournament.club.visibility == Visibility.PRIVATE
    query = {
        "entry": entry and entry.id,
        "lang": get_language(),
        "code": private and calendar_code(actor, tournament),
    }
    feed = reverse("api:tournament-calendar", args=[tournament_id])
    feed += "?" + urlencode({name: value for name, value in query.items() if value})
    url = shareable_url(request, feed)
    context = {
        "tournament": tournament,
        "entries": entries.values(),
        "entry": entry,
        "private": private,
        "feed": feed,
        "url": url,
        "webcal": urlsplit(url)._replace(scheme="webcal").geturl(),
    }
    return render(request, "tournaments/calendar.html", context)
