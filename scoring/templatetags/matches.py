from django import template
from django.urls import reverse

from scoring.models import Match
from scoring.presenters.wording import totals_shown
from scoring.rules import SIDES

register = template.Library()
register.filter(totals_shown)


@register.inclusion_tag("scoring/match_card.html")
def match_card(match: Match, insider: bool = False, dated: bool = False) -> dict[str, object]:
    """A match in a list, from its stored summary. Load it `with_players()`."""
    page = "match-score" if insider and not match.result else "match"
    names = [match.side_name(side, insider=insider) for side in SIDES]
    return {
        "match": match,
        "sides": zip(SIDES, names, totals_shown(match), strict=True),
        "url": reverse(page, args=[match.public_id]),
        "dated": dated,
    }
