"""The kinds of field that many shapes repeat."""

from rest_framework import serializers as s


def id_list() -> s.ListField:
    return s.ListField(child=s.IntegerField())


def optional_number(help_text: str | None = None) -> s.IntegerField:
    return s.IntegerField(required=False, allow_null=True, help_text=help_text)


def switch(help_text: str | None = None) -> s.BooleanField:
    return s.BooleanField(required=False, help_text=help_text)
