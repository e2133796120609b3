from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """A request as django-htmx's middleware leaves it, for annotations."""

    htmx: HtmxDetails


def wants_fragment(request: HttpRequest) -> bool:
    """Whether a page that stays open has asked: through htmx, or from its outbox of hands."""
    return "HX-Request" in request.headers or "Kaboot-Fragment" in request.headers


def swap_into(response: HttpResponse, target: str, swap: str, select: str) -> HttpResponse:
    """Tell htmx where this answer goes, whichever element asked for it."""
    response["HX-Retarget"], response["HX-Reswap"], response["HX-Reselect"] = target, swap, select
    return response


def as_notice(response: HttpResponse) -> HttpResponse:
    return swap_into(response, "#notices", "innerHTML", ".notice")
