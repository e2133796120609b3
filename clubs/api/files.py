"""API views that take a spreadsheet, or give one."""

from collections.abc import Iterable

from django.core.files.uploadedfile import UploadedFile
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

from clubs.api.base import ApiView
from core.api.shapes import Shape
from core.errors import Invalid
from core.spreadsheets.limits import MAX_BYTES
from core.spreadsheets.writing import XLSX_CONTENT_TYPE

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


class ImportQuerySerializer(Shape):
    dry_run = serializers.BooleanField(default=False, help_text="Report, and save nothing.")
    sheet = serializers.CharField(default=None, help_text="Which sheet of a workbook to read.")


class SkippedSerializer(Shape):
    row = serializers.IntegerField()
    text = serializers.CharField()
    repeats = serializers.IntegerField(allow_null=True, help_text="The row that it repeats.")


class ImportedSerializer(Shape):
    added = serializers.IntegerField(help_text="In a dry run, how many would be.")
    skipped = SkippedSerializer(many=True)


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
