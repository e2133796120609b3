"""The decorator that says what an API view's method takes and gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from django.http.response import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.shapes import Shape


@dataclass(frozen=True)
class operation:  # noqa: N801 (a decorator)
    """Declares a view's method once, for validating, for answering and for the schema.

    The method checks access, takes `self.body()` or `self.query()`, calls a service or a selector,
    and returns the object to answer with. It may return a whole response instead.
    """

    body: type[Shape] | Mapping[str, Any] | None = None
    query: type[Shape] | None = None
    answer: type[Shape] | None = None
    """By default, the view's `serializer_class`."""
    many: bool = False
    """The method returns a queryset or a list, and the answer is a page of it."""
    status: int = 200
    also: Mapping[Any, Any] = field(default_factory=dict)
    """Other answers that the method makes itself, by status."""
    id: str = ""
    """By default, the schema makes one from the path and the method."""

    def __call__(self, method: Callable[[Any], object]) -> Callable[..., HttpResponseBase]:
        @wraps(method)
        def handler(view: Any, request: Request, **path: Any) -> HttpResponseBase:
            view.declared = self
            found = method(view)
            if isinstance(found, HttpResponseBase):
                return found
            if self.status == 204:
                return Response(status=204)
            answer: Response = view.listing(found) if self.many else view.answer(found)
            return answer

        vars(handler)["operation"] = self
        return handler
