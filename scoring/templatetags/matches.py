from django import template
from django.urls import reverse

from scoring.models import Match
from scoring.rules import SIDES

register = template.Library()


@register.inclusion_tag("scoring/match_card.html")
def match_card(match: Match, insider: bool = False, dated: bool = False) -> dict[str, object]:
    """A match in a list, from its stored summary. Load it `with_players()`."""
    page = "match-score" if insider and not match.result else "match"
    sides = [(s, match.side_name(s, insider=insider), match.totals.of(s)) for s in SIDES]
    return {
        "match": match,
        "sides": sides,
        "url": reverse(page, args=[match.public_id]),
        "dated": dated,
    }
