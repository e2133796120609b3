"""No page escapes the accessibility audit in tests/browser/."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

from tests.browser.screens import SCREENS

# Django's admin and the API's browser are other people's pages.
NOT_OURS = ("admin/", "api/")
REDIRECTS = {"set-language", "club-key", "match-key", "card-key", "match-next"}
# Buttons whose address leads elsewhere when it is opened. Other buttons answer 405.
REDIRECTS |= {"match-rematch", "match-swap", "match-in-turn", "match-fair", "player-bookmark"}
FILES = {"healthz", "manifest", "service-worker", "server-time"}
FRAGMENTS = {"tournament-workings"}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield pattern.name, route


def test_every_page_is_among_the_screens(client, club, member):
    client.force_login(member(club, "owner"))
    paths = (screen.path.format_map(defaultdict(lambda: 1)) for screen in SCREENS)
    listed = {resolve(urlsplit(path).path).url_name for path in paths if path != "/nowhere/"}
    missing = [
        name
        for name, route in routes(get_resolver().url_patterns)
        if not route.startswith(NOT_OURS)
        and name not in listed | REDIRECTS | FILES | FRAGMENTS
        and not name.endswith(("-export", "-picture"))
        and client.get("/" + re.sub("<.+?>", "1", route)).status_code != 405
    ]
    assert missing == []
