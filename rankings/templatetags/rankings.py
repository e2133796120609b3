"""The small signs in a leaderboard's row, and a page's preview for a chat."""

from functools import lru_cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from core.web.addresses import absolute_url
from core.web.filters import signed
from rankings.presenters.stories import percents
from rankings.selectors.careers import DRAWN, LOST, WON
from rankings.selectors.queue import Queue, queue_of
from rankings.views.me import bookmarks
from scoring.models import game_choices
from scoring.presenters.wording import rules_in_force

register = template.Library()
register.filter(rules_in_force)
register.simple_tag(bookmarks, name="bookmarked_players")


@register.filter
def form_guide(outcomes: str) -> SafeString:
    return _form_guide(outcomes, get_language())


@lru_cache(maxsize=1024)
def _form_guide(outcomes: str, language: str) -> SafeString:
    words = {
        WON: (pgettext("initial of won", "W"), pgettext("a match", "won")),
        DRAWN: (pgettext("initial of drawn", "D"), pgettext("a match", "drawn")),
        LOST: (pgettext("initial of lost", "L"), pgettext("a match", "lost")),
    }
    return format_html(
        '<span class="form-guide" role="img" aria-label="{}">{}</span>',
        ", ".join(words[outcome][1] for outcome in outcomes),
        format_html_join("", '<i class="{}">{}</i>', ((one, words[one][0]) for one in outcomes)),
    )


@register.filter
def movement(places: int | None) -> str:
    return _movement(places, get_language())


@lru_cache(maxsize=1024)
def _movement(places: int | None, language: str) -> str:
    if places is None:
        return format_html('<small class="muted">{}</small>', pgettext("in a table", "new"))
    if not places:
        return ""
    count = abs(places)
    if places > 0:
        way, sign, words = "up", "▲", ngettext("up %(count)s place", "up %(count)s places", count)
    else:
        way, sign = "down", "▼"
        words = ngettext("down %(count)s place", "down %(count)s places", count)
    markup = '<small class="{}" role="img" aria-label="{}">{}{}</small>'
    return format_html(markup, way, words % {"count": count}, sign, count)


@register.filter
def difference_in(row: dict[str, Any], game: str) -> str:
    """For a row of a night's table."""
    return signed(row["differences"][game]) if game in row["differences"] else "–"


@register.filter
def name_for(player: Player, insider: bool) -> str:
    return player.name_for(insider=insider)


@register.simple_tag
def lead_queue(clubs: list[Club]) -> Queue | None:
    """For the home page: the first of the reader's own clubs that has a match to offer."""
    queues = map(queue_of, clubs[:3])
    return next((queue for queue in queues if queue.next_table or queue.in_play), None)


@register.filter
def game_name(game: str) -> str:
    return dict(game_choices())[game]


@register.filter
def percent(chance: float) -> SafeString:
    return format_html('<bdi dir="ltr">{}%</bdi>', percents(chance).a)


@register.filter
def other_percent(chance: float) -> SafeString:
    return format_html('<bdi dir="ltr">{}%</bdi>', percents(chance).b)


@register.simple_tag
def link_preview(
    request: HttpRequest, title: str, description: str, *, icon: bool = True
) -> SafeString:
    """A page with a picture of its own does without the icon."""
    properties = {
        "og:type": "website",
        "og:site_name": _("Kaboot"),
        "og:title": title,
        "og:description": description,
        "og:url": absolute_url(request, request.get_full_path()),
    }
    if icon:
        properties["og:image"] = absolute_url(request, static("img/icon-512.png"))
    return format_html(
        '<meta name="description" content="{}">\n{}',
        description,
        format_html_join("\n", '<meta property="{}" content="{}">', properties.items()),
    )
