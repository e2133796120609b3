"""How large and how deep a request may be."""

from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError

from clubs.api.parsers import JsonParser
from config.errors import error

MEGABYTE = 2**20
DEEPEST_JSON = 20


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


class ShallowJsonParser(JsonParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
        except ParseError as refusal:
            if isinstance(refusal.__cause__, RecursionError):
                raise _too_deep() from refusal
            raise
        level = [data]
        for _depth in range(DEEPEST_JSON):
            level = [
                inner
                for outer in level
                for inner in (outer.values() if isinstance(outer, dict) else outer)
                if isinstance(inner, dict | list)
            ]
            if not level:
                return data
        raise _too_deep()


def _too_deep() -> ParseError:
    message = _("The JSON is nested too deeply. The limit is %(levels)s levels.")
    return ParseError(message % {"levels": DEEPEST_JSON})
