"""Choosing an answer's format."""

from collections.abc import Iterable
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class Negotiation(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> Any:
        """Nearly every caller takes the first format, and need not have its header parsed."""
        first = next(iter(renderers))
        takes_it = request.META.get("HTTP_ACCEPT", "*/*") in ("*/*", first.media_type)
        if takes_it and not format_suffix and not request.META.get("QUERY_STRING"):
            return first, first.media_type
        return super().select_renderer(request, renderers, format_suffix)
