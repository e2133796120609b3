"""How a view lets the server give its answer to others who ask alike."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest

OFFER = "kaboot.offer"


def offer(request: HttpRequest, *, stands: Callable[[], bool]) -> None:
    """Only a stranger's answer is taken. `stands` must check that they may still read it, too."""
    stranger = request.COOKIES.keys() <= {settings.LANGUAGE_COOKIE_NAME}
    if stranger and "HTTP_AUTHORIZATION" not in request.META and "asgi.scope" in request.META:
        request.META["asgi.scope"][OFFER] = stands
