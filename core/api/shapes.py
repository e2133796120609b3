"""The base of every serializer. One class validates a request, makes an answer and describes both.

In an answer, a field's value is the first of these:

- what the serializer's method `read_<field>` returns, where `empty` leaves the field out;
- the attribute or key that its `source`, or else its name, leads to.

Values go out as they are, without DRF's conversion of each: whole points stay whole, and an answer
with thousands of rows is made several times faster. A blank is null where a field allows null but
not blanks.
"""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from django.conf import settings
from rest_framework import serializers as s
from rest_framework.fields import empty

Json = dict[str, Any]
Reader = Callable[[Any], Any]


class Shape(s.Serializer[Any]):
    @classmethod
    def of(cls, instance: Any, **context: Any) -> Json:
        return cls(context=context).to_representation(instance)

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
        return [(name, self._reader(name, field)) for name, field in self._declared_fields.items()]

    def _reader(self, name: str, field: s.Field[Any, Any, Any, Any]) -> Reader:
        read: Reader = getattr(self, f"read_{name}", None) or _follow(name, field)
        inner = field.child if isinstance(field, s.ListSerializer | s.ListField) else field
        if not isinstance(inner, Shape):
            return read
        show = type(inner)(context=self.context).to_representation

        def nested(instance: Any) -> Any:
            value = read(instance)
            if value is None or value is empty:
                return value
            return show(value) if inner is field else [show(item) for item in value]

        return nested


def _follow(name: str, field: s.Field[Any, Any, Any, Any]) -> Reader:
    path = str(field.source or name)
    if field.required and not field.allow_null:
        return attrgetter(path)
    steps = path.split(".")
    blank_is_null = field.allow_null and not getattr(field, "allow_blank", False)

    if field.required and len(steps) == 1:
        return lambda row: None if (x := getattr(row, path)) == "" and blank_is_null else x

    def optional(value: Any) -> Any:
        for step in steps:
            value = getattr(value, step) if field.required else getattr(value, step, empty)
            if value is None or value is empty:
                return value
        return None if blank_is_null and value == "" else value

    return optional
