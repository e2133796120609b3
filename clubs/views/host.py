"""The secret link that runs a card night's group."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import Actor, club_for, keep_keys
from core.errors import Forbidden


@never_cache
@require_safe
def take_host_key(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    holder = Actor(keys=frozenset({key}))
    club = club_for(holder, slug)
    if not holder.has_role(club):
        raise Forbidden(_("This host link does not work. If the club has been claimed, sign in."))
    keep_keys(request, key)
    return redirect("night", slug)
