"""Reading a request's JSON."""

from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import exceptions, parsers

DEEPEST_JSON = 20


class JsonParser(parsers.JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError as error:
            raise _too_deep() from error
        except exceptions.ParseError as error:
            cause = str(error).removeprefix("JSON parse error - ")
            message = _("The request is not valid JSON: %(cause)s.") % {"cause": cause}
            raise exceptions.ParseError(message) from error
        if data is None:
            return {}  # as some clients send for no body
        if not isinstance(data, dict):
            raise exceptions.ParseError(_("The request must be a JSON object, in curly brackets."))
        _check_depth(data)
        return data


def _check_depth(data: dict[str, Any]) -> None:
    level: list[Any] = [data]
    for _depth in range(DEEPEST_JSON):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> exceptions.ParseError:
    message = _("The JSON is nested too deeply. The limit is %(levels)s levels.")
    return exceptions.ParseError(message % {"levels": DEEPEST_JSON})
