"""The language of an address that is fetched with no cookie: a picture, a feed or a scoreboard."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language_from_request


def language_asked(request: HttpRequest) -> str:
    """The one that `?lang=` names, or else the reader's."""
    asked = request.GET.get("lang", "")
    return asked if asked in dict(settings.LANGUAGES) else get_language_from_request(request)
