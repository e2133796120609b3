"""What browsers may run, and what caches may keep."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

EMBEDDABLE_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
POLICY = f"{EMBEDDABLE_POLICY}; frame-ancestors 'none'"

SECRET_PARAMETERS = {"key", "code", "token", "invitation"}
"""An address with one of these, in its route or its query, is kept from caches and referrers."""


class HeadersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        embeddable = getattr(response, "xframe_options_exempt", False)
        response.setdefault("Content-Security-Policy", EMBEDDABLE_POLICY if embeddable else POLICY)
        route = request.resolver_match
        if route and not SECRET_PARAMETERS.isdisjoint([*route.kwargs, *_query_names(request)]):
            # Not no-referrer, under which a form's Origin is "null" and fails the CSRF check.
            response["Referrer-Policy"] = "strict-origin"
            response["X-Robots-Tag"] = "noindex"
            response["Cache-Control"] = "private, no-store"
        elif "HTTP_AUTHORIZATION" in request.META or request.method not in ("GET", "HEAD"):
            response["Cache-Control"] = "private, no-store"
        elif "Cache-Control" not in response:
            response["Cache-Control"] = "private, no-cache"
        elif response.cookies or _depends_on_a_session(request):
            patch_cache_control(response, private=True)
        return response


def _query_names(request: HttpRequest) -> list[str]:
    """Not from `request.GET`, which raises if there are too many."""
    return [pair.partition("=")[0] for pair in request.META.get("QUERY_STRING", "").split("&")]


def _depends_on_a_session(request: HttpRequest) -> bool:
    session = getattr(request, "session", None)
    return session is not None and session.accessed and not session.is_empty()
