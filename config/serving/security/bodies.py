"""How large a request may be."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.serving.errors import error

MEGABYTE = 2**20


def largest_body(path: str) -> int:
    """Any page may have a file or a pasted list on it. In the API, only the imports take one."""
    json_only = path.startswith("/api/") and "/import/" not in path
    return MEGABYTE if json_only else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class BodySizeMiddleware(MiddlewareMixin):
    """The router stops reading at the limit, and leaves the answer to this."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if not length.isdecimal() or int(length) <= (largest := largest_body(request.path_info)):
            return None
        message = _("That is too large. The limit is %(megabytes)s MB.")
        return error(request, message % {"megabytes": largest // MEGABYTE}, 413)
