"""The OpenAPI schema of an `operation`."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers as s

from core.api.operations import operation
from core.api.shapes import Shape


class ErrorSerializer(Shape):
    detail = s.CharField(help_text="A sentence that says what is wrong.")


class OperationSchema(AutoSchema):
    @property
    def _action(self) -> str:
        return str(getattr(self.view, "action", self.method.lower()))

    @property
    def _operation(self) -> operation:
        """DRF's own `list` and `retrieve` declare none."""
        plain = operation(many=self._action == "list")
        return getattr(getattr(self.view, self._action), "operation", plain)

    def get_operation_id(self) -> str:
        """A list's id ends in `list` only where `retrieve` is taken by one of its items."""
        usual = super().get_operation_id()
        if self._operation.many and not (self._action == "list" and hasattr(self.view, "retrieve")):
            usual = usual.replace("_list", "_retrieve")
        return self._operation.id or usual

    def get_override_parameters(self) -> list[Any]:
        return [self._operation.query] if self._operation.query else []

    def get_request_serializer(self) -> Any:
        return self._operation.body

    def get_response_serializers(self) -> Any:
        declared = self._operation
        shape = declared.answer or getattr(self.view, "serializer_class", None)
        usual = {declared.status: shape(many=declared.many)} if shape else {}
        if declared.status == 204:
            usual = {204: None}
        return {**usual, **declared.also, "4XX": ErrorSerializer, 503: ErrorSerializer}

    def get_paginated_name(self, serializer_name: str) -> str:
        return f"{serializer_name}List"
