"""API views that take a spreadsheet, or give one."""

import json
from collections.abc import Collection, Iterable
from dataclasses import fields
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

from clubs.api.base import ApiView
from clubs.models import Club
from clubs.services.imports import open_file
from clubs.spreadsheets import Choices, Skipped, Subject, Table
from clubs.spreadsheets.reading import row_of
from core.api.shapes import Json, Shape
from core.errors import Invalid
from core.spreadsheets.limits import MAX_BYTES
from core.spreadsheets.rows import row_numbers
from core.spreadsheets.writing import XLSX_CONTENT_TYPE
from core.web.refusals import sentence

_BINARY = {"type": "string", "format": "binary"}

UPLOAD = {
    "application/octet-stream": _BINARY,
    "multipart/form-data": {
        "type": "object",
        "properties": {"file": _BINARY},
        "required": ["file"],
    },
}
"""An import's `body`, for `operation`."""


CSV_FILE = {(200, "text/csv"): OpenApiTypes.STR}
XLSX_FILE = {(200, XLSX_CONTENT_TYPE): OpenApiTypes.BINARY}


class _ColumnsField(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            columns = json.loads(super().to_internal_value(data))
        except (ValueError, RecursionError):
            columns = None
        if not isinstance(columns, dict):
            raise serializers.ValidationError(_("Give a JSON object from role to heading."))
        text = serializers.CharField(allow_null=True, allow_blank=True)
        return {text.run_validation(role): text.run_validation(at) for role, at in columns.items()}


class RowsField(serializers.CharField):
    def run_validation(self, data: Any = empty) -> Any:
        """The limit is on the text's length, so it is checked before that becomes numbers."""
        text = super().run_validation(data)
        return None if text is None else self.rows_in(text)

    def rows_in(self, text: str) -> Collection[int]:
        return row_numbers(text)


class ImportQuerySerializer(Shape):
    dry_run = serializers.BooleanField(default=False, help_text="Report, and save nothing.")
    sheet = serializers.CharField(default=None, help_text="Which sheet of a workbook to read.")
    encoding = serializers.CharField(default=None, help_text="In place of the guess.")
    header_row = serializers.IntegerField(
        default=None, min_value=0, help_text="The row of the headings, or 0 if there are none."
    )
    leave_out = RowsField(default=None, max_length=2000, help_text="Rows, such as 6,9-11.")
    columns = _ColumnsField(
        default=None,
        help_text='A JSON object from role to heading. "#3" is the third column, and null none.',
    )


class RemarkSerializer(Shape):
    row = serializers.IntegerField()
    detail = serializers.CharField()

    def read_row(self, remark: Invalid) -> int:
        return row_of(remark)

    def read_detail(self, remark: Invalid) -> str:
        return sentence(remark)


class SkippedSerializer(Shape):
    row = serializers.IntegerField()
    text = serializers.CharField()
    repeats = serializers.IntegerField(allow_null=True, help_text="The row that it repeats.")
    reason = serializers.CharField(allow_blank=True, help_text="Blank for a repeat.")

    def read_reason(self, skipped: Skipped) -> str:
        return skipped.reason and _(skipped.reason)


class ImportedSerializer(Shape):
    added = serializers.IntegerField(help_text="In a dry run, how many would be.")
    skipped = SkippedSerializer(many=True)
    warnings = RemarkSerializer(many=True, help_text="What is odd, but was taken as it stands.")
    columns = serializers.DictField(
        child=serializers.CharField(), help_text="The heading that each role was read from."
    )


class ImportRefusedSerializer(Shape):
    detail = serializers.CharField(help_text="The first problem.")
    problems = RemarkSerializer(many=True, required=False, help_text="In the file's order.")
    headings = serializers.ListField(child=serializers.CharField(), required=False)
    columns = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="A proposal, to send back."
    )


REFUSED = {400: ImportRefusedSerializer}
"""An import's `also`, for `operation`."""


def choices_in(query: Json) -> Choices:
    return Choices(**{each.name: query.get(each.name) for each in fields(Choices)})


def table_of(sent: Request, club: Club, subject: Subject, query: Json) -> Table:
    return open_file(club, upload_of(sent), subject, choices_in(query))


def upload_of(sent: Request) -> bytes | str:
    """The multipart field `file`, or else the raw body, whatever type it claims to be."""
    request = sent._request
    has_parts = "boundary" in (request.content_params or {})
    if request.content_type != "multipart/form-data" or not has_parts:
        return request.read(MAX_BYTES + 1)
    try:
        file = request.FILES.get("file") or request.POST.get("file")
    except MultiPartParserError:
        file = None
    if isinstance(file, UploadedFile):
        return bytes(file.read(MAX_BYTES + 1))
    if not isinstance(file, str):
        raise Invalid(_("Send the file as the multipart field “file”, or as the whole body."))
    return file


class _ErrorsAsJson(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), "application/json"


class DownloadView(ApiView):
    """Answers with a file, so `Accept: text/csv` must not be refused for not being JSON."""

    content_negotiation_class = _ErrorsAsJson
