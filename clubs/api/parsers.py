"""Reading a request's JSON."""

from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import exceptions, parsers


class JsonParser(parsers.JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
        except (exceptions.ParseError, RecursionError) as error:
            cause = str(error).removeprefix("JSON parse error - ")
            message = _("The request is not valid JSON: %(cause)s.") % {"cause": cause}
            raise exceptions.ParseError(message) from error
        if data is None:
            return {}  # as some clients send for no body
        if not isinstance(data, dict):
            raise exceptions.ParseError(_("The request must be a JSON object, in curly brackets."))
        return data
