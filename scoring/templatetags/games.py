from django import template
from django.utils.translation import gettext as _

from scoring.presenters.wording import games_in_words
from scoring.rules import GAMES

register = template.Library()
register.simple_tag(games_in_words)


@register.simple_tag
def all_games() -> list[dict[str, object]]:
    return [
        {"name": name, "label": _(rules.label), "suit": rules.suit} for name, rules in GAMES.items()
    ]
