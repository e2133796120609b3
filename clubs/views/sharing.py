"""The two addresses under anything that can be shared: `share/` and `picture.png`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.views.decorators.http import require_safe

from clubs.access import actor_of
from core.sharing.posters import Poster
from core.sharing.responses import picture_response

PosterSource = Callable[..., Poster]
"""Takes the request, the actor and the address's values. It refuses whoever the page refuses."""


def sharing_urls(source: PosterSource, name: str) -> list[URLPattern]:
    @require_safe
    def page(request: HttpRequest, **address: Any) -> HttpResponse:
        poster = source(request, actor_of(request), **address)
        return render(request, "sharing/page.html", {"poster": poster})

    return [path("share/", page, name=f"{name}-share"), picture_url(source, name)]


def picture_url(source: PosterSource, name: str) -> URLPattern:
    """By itself, for something whose page for sharing has further links."""

    @require_safe
    def picture(request: HttpRequest, **address: Any) -> HttpResponse:
        return picture_response(request, lambda: source(request, actor_of(request), **address))

    return path("picture.png", picture, name=f"{name}-picture")
