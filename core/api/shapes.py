"""The base of every serializer. One class validates a request, makes an answer and describes both.

In an answer, a field's value is the first of these:

- what the serializer's method `read_<field>` returns, where `empty` leaves the field out;
- the attribute or key that its `source`, or else its name, leads to.

Values go out as they are, without DRF's conversion of each: whole points stay whole, and an answer
with thousands of rows is made several times faster. A blank is null where a field allows null but
not blanks.
"""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from operator import attrgetter
from types import MethodType, SimpleNamespace
from typing import Any, Self

from django.conf import settings
from rest_framework import serializers as s
from rest_framework.fields import empty

Json = dict[str, Any]
Reader = Callable[[Any], Any]


class Shape(s.Serializer[Any]):
    @classmethod
    def of(cls, instance: Any, **context: Any) -> Json:
        return cls.reading(context).to_representation(instance)

    @classmethod
    def reading(cls, context: Mapping[str, Any]) -> Self:
        """One that only makes answers, and so needs none of what DRF sets up for validating."""
        shape = object.__new__(cls)
        vars(shape).update(parent=None, _context=context)
        return shape

    @cached_property
    def insider(self) -> bool:
        """Whether the reader may see what is hidden from the public."""
        return bool(self.context.get("insider"))

    @cached_property
    def origin(self) -> str:
        """What goes before a path to make it a link."""
        return str(self.context.get("origin") or settings.PUBLIC_URL)

    def to_representation(self, instance: Any) -> Json:
        if isinstance(instance, dict):
            instance = SimpleNamespace(**instance)
        return {
            name: value for name, read in self._readers if (value := read(instance)) is not empty
        }

    @cached_property
    def _readers(self) -> list[tuple[str, Reader]]:
        readers = []
        for name, method, follow, inner, many in _plan(type(self)):
            read: Reader = follow or MethodType(method, self)
            readers.append((name, self._nested(read, inner, many=many) if inner else read))
        return readers

    def _nested(self, read: Reader, inner: type["Shape"], *, many: bool) -> Reader:
        show = (_plain(inner) or inner.reading(self.context)).to_representation

        def nested(instance: Any) -> Any:
            value = read(instance)
            if value is None or value is empty:
                return value
            return [show(item) for item in value] if many else show(value)

        return nested


@cache
def _plan(shape: type[Shape]) -> list[tuple[str, Any, Reader | None, type[Shape] | None, bool]]:
    """For each field: its name, its method or else its reader, its shape, and if a list."""
    plan = []
    for name, field in shape._declared_fields.items():
        method = getattr(shape, f"read_{name}", None)
        follow = None if method else _follow(name, field)
        inner = field.child if isinstance(field, s.ListSerializer | s.ListField) else field
        nested = type(inner) if isinstance(inner, Shape) else None
        plan.append((name, method, follow, nested, inner is not field))
    return plan


@cache
def _plain(shape: type[Shape]) -> Shape | None:
    """One instance for every answer, if it only copies values and so cannot read a context."""
    copies = all(follow and not inner for *_, follow, inner, _many in _plan(shape))
    inherited = shape.to_representation is Shape.to_representation
    return shape.reading({}) if copies and inherited else None


def _follow(name: str, field: s.Field[Any, Any, Any, Any]) -> Reader:
    path = str(field.source or name)
    if field.required and not field.allow_null:
        return attrgetter(path)
    steps = path.split(".")
    blank_is_null = field.allow_null and not getattr(field, "allow_blank", False)

    if len(steps) == 1 and not blank_is_null:
        return attrgetter(path) if field.required else lambda row: getattr(row, path, empty)
    if len(steps) == 1:
        missing = () if field.required else (empty,)
        return lambda row: None if (value := getattr(row, path, *missing)) == "" else value

    def optional(value: Any) -> Any:
        for step in steps:
            value = getattr(value, step) if field.required else getattr(value, step, empty)
            if value is None or value is empty:
                return value
        return None if blank_is_null and value == "" else value

    return optional
