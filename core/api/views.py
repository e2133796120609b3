"""The base of every API view, its lists and its URLs."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from typing import Any

from rest_framework import metadata, pagination
from rest_framework.fields import empty
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import ViewSetMixin

from core.api.operations import operation
from core.api.schema import OperationSchema
from core.api.shapes import Json, Shape
from core.web.addresses import absolute_url


class Pages(pagination.LimitOffsetPagination):
    default_limit = 500
    max_limit = 500

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: Json) -> Json:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": link}
        return {"type": "object", "properties": properties, "required": ["next", "results"]}


class Metadata(metadata.SimpleMetadata):
    def determine_actions(self, request: Request, view: Any) -> Json:
        """What a write takes is in the schema. It is not the shape of the view's answers."""
        return {}


class BaseView(GenericAPIView[Any]):
    pagination_class: type[Pages] = Pages
    metadata_class: Any = Metadata
    schema = OperationSchema()
    declared: operation

    @cached_property
    def origin(self) -> str:
        return absolute_url(self.request, "")

    def get_serializer_context(self) -> Json:
        return {"origin": self.origin}

    def body(self, shape: type[Shape] | None = None) -> Json:
        """Null counts as left out, in an optional field that gives it no meaning of its own."""
        validator = _validator(shape or self.declared.body)
        fields = validator.fields.fields
        given = dict(self.request.data.items())
        for name in [name for name, value in given.items() if value is None and name in fields]:
            if not (fields[name].required or fields[name].allow_null):
                del given[name]
        named = frozenset(given.keys() & fields.keys())
        return dict(_validator_of(type(validator), named).run_validation(given))

    def query(self, shape: type[Shape] | None = None) -> Json:
        validator = _validator(shape or self.declared.query)
        return dict(validator.run_validation(self.request.query_params))

    def answer(self, found: Any, status: int | None = None, **context: Any) -> Response:
        shown = self._serializer(context).to_representation(found)
        return Response(shown, status=status or self.declared.status)

    def listing(self, items: Any, rows: Callable[[Any], Iterable[Any]] = iter) -> Response:
        """`rows` turns one page of the items into what the serializer reads."""
        show = self._serializer({}).to_representation
        page = self.paginate_queryset(items) or []
        return self.get_paginated_response([show(row) for row in rows(page)])

    def _serializer(self, context: Json) -> Any:
        shape: Any = self.declared.answer or self.get_serializer_class()
        return shape.reading(self.get_serializer_context() | context)


class BaseViewSet(ViewSetMixin, BaseView):
    lookup_value_converter = "int"


class Router(SimpleRouter):
    routes = [SimpleRouter.routes[0]._replace(name="{basename}"), *SimpleRouter.routes[1:]]


def routes(prefix: str, *viewsets: type[BaseViewSet]) -> list[Any]:
    """The viewsets' URLs under one prefix, named as in `entries` and `entries-withdraw`."""
    urls: list[Any] = []
    for viewset in viewsets:
        router = Router(use_regex_path=False)
        router.register(prefix, viewset, basename=prefix)
        urls += router.urls
    return urls


@cache
def _validator(shape: type[Shape]) -> Shape:
    """Validating leaves nothing in a serializer, and building its fields copies every one."""
    return shape()


@lru_cache(1024)
def _validator_of(shape: type[Shape], given: frozenset[str]) -> Shape:
    """Without the optional fields that were left out. DRF raises and catches an error for each."""
    validator = shape()
    for name, field in list(validator.fields.items()):
        if not (name in given or field.required or field.default is not empty):
            del validator.fields[name]
    return validator
