from django import template
from django.db.models import Q
from django.http import HttpRequest

from clubs.access import actor_of
from tournaments.models import Entry, Stage

register = template.Library()

_MOST = 6


@register.simple_tag
def cards_on_phone(request: HttpRequest) -> list[Entry]:
    """The newest cards that this browser holds: finished tournaments' only when no other is on."""
    keys = actor_of(request).keys - {""}
    held = Entry.objects.filter(Q(key__in=keys) | Q(partner_key__in=keys))
    held = held.filter(tournament__club__discarded=False)
    entries = list(held.select_related("tournament", "first", "second").order_by("-pk")[:_MOST])
    return [entry for entry in entries if entry.tournament.status != Stage.FINISHED] or entries[:1]
