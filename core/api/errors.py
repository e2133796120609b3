"""Turning every error into a sentence."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from core.errors import Forbidden, Refusal
from core.web.refusals import sentence


def answer_error(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """Every error is `{"detail": sentence}`, and some have more."""
    request: Request = context["request"]
    if isinstance(error, Refusal):
        anonymous = isinstance(error, Forbidden) and "Authorization" not in request.headers
        return _error(sentence(error), 401 if anonymous else error.status, **error.details(_))
    if isinstance(error, exceptions.UnsupportedMediaType):
        return _error(_("Send JSON, with the header Content-Type: application/json."), 400)
    if isinstance(error, exceptions.APIException):
        return _error(" ".join(_sentences(error.detail)), error.status_code)
    return None


def _error(detail: str, status: int, **details: object) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    # A sentence may quote the request, and JSON can carry half a character, which UTF-8 cannot.
    detail = detail.encode(errors="replace").decode()
    return Response({"detail": detail, **details}, status=status, headers=headers)


def _sentences(detail: object, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            path = field if name == "non_field_errors" else f"{field}.{name}".lstrip(".")
            yield from _sentences(inner, path)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
