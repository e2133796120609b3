"""What every API view shares: the actor, validation, lists, and the schema of errors."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import pagination, serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import Actor

M = TypeVar("M", bound=Model)
Shape = serializers.Serializer[Any]
"""A serializer that is not tied to a model."""


class ErrorSerializer(Shape):
    detail = serializers.CharField(help_text="A sentence that says what is wrong.")


def answers(found: Mapping[int, object]) -> dict[int | str, object]:
    """An operation's responses for `extend_schema`, with the errors that any call may give."""
    return dict([*found.items(), ("4XX", ErrorSerializer), (503, ErrorSerializer)])


@cache
def page_of(item: type[Shape]) -> Shape:
    """The schema of what `ApiView.listing` answers."""
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(item.__name__.removesuffix("Serializer") + "List", fields)


PAGING = [OpenApiParameter("limit", int), OpenApiParameter("offset", int)]


class Pages(pagination.LimitOffsetPagination):
    default_limit = 500
    max_limit = 500


class ApiView(APIView):
    @property
    def actor(self) -> Actor:
        actor: object = self.request.auth
        return actor if isinstance(actor, Actor) else Actor()

    def body(self, shape: type[Shape]) -> dict[str, Any]:
        """Null counts as left out, in an optional field that gives it no meaning of its own."""
        fields = _validator(shape).fields
        optional = {name for name, f in fields.items() if not (f.required or f.allow_null)}
        sent = self.request.data.items()
        given = {name: value for name, value in sent if value is not None or name not in optional}
        return _validated(shape, given)

    def query(self, shape: type[Shape]) -> dict[str, Any]:
        return _validated(shape, self.request.query_params)

    def listing(self, items: QuerySet[M], describe: Callable[[M], object]) -> Response:
        pages = Pages()
        page = pages.paginate_queryset(items, self.request) or []
        return Response(
            {"results": [describe(item) for item in page], "next": pages.get_next_link()}
        )


def _validated(shape: type[Shape], data: object) -> dict[str, Any]:
    return dict(_validator(shape).run_validation(data))


@cache
def _validator(shape: type[Shape]) -> Shape:
    """Validating leaves nothing in a serializer, and making one copies every field."""
    return shape()
