"""What the lists of players and of teams share: search, the archive, and pages."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from clubs.models import Club
from core.text.names import MAX_NAME_LENGTH, tidy

PAGE_SIZE = 120


def roster_listing(
    request: HttpRequest, club: Club, find: Callable[..., QuerySet[Any]]
) -> dict[str, Any]:
    """A search looks in the archive too."""
    search = tidy(request.GET.get("search", ""))[:MAX_NAME_LENGTH]
    found, in_archive = find(club, search, insider=True), "archived" in request.GET
    shown = found if search else found.filter(archived=in_archive)
    return {
        "club": club,
        "tab": "players",
        "search": search,
        "in_archive": in_archive,
        "archived": found.filter(archived=True).count(),
        "page": Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page")),
    }
