"""A file or pasted text, previewed and then confirmed."""

import base64
import hashlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.spreadsheets import SheetNeeded
from core.spreadsheets.dates import DateOrder, DateOrderNeeded
from core.spreadsheets.limits import MAX_BYTES
from core.web.fields import Chips
from core.web.filters import format_names
from core.web.refusals import refusals_on

# The page carries the file from preview to confirmation, and that request has a size limit too.
_MOST_CARRIED = MAX_BYTES - 2**20
_DATE_ORDERS: dict[str, DateOrder] = {"dmy": "dmy", "mdy": "mdy"}
_SOURCE_FIELDS = ("file", "text", "kept", "kept_name", "seen")


def _file_help() -> SafeString:
    words = _("An %(excel)s (%(xlsx)s) or %(csv)s file, of up to 20 MB.")
    return format_names(words % {"excel": "Excel", "xlsx": "xlsx", "csv": "CSV"})


class ImportForm(forms.Form):
    """Render it with clubs/import_form.html. Subclass it to ask more, such as the game.

    if form.is_valid():
        with form.reading():
            reading = read_players(form.source, sheet=form.sheet_name)
            if form.confirmed: ...
    """

    file = forms.FileField(
        label=gettext_lazy("Choose a file"),
        help_text=lazy(_file_help, SafeString)(),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput,
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste from a spreadsheet or a chat"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto", "spellcheck": "false"}),
    )
    sheet = forms.CharField(required=False, widget=forms.HiddenInput)
    date_order = forms.CharField(required=False, widget=forms.HiddenInput)
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    kept_name = forms.CharField(required=False, widget=forms.HiddenInput)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    source: bytes | str = ""
    confirmed = False
    """The person pressed Import, with nothing changed since the preview that they saw."""

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        self.sent = request.POST.copy()
        posted = request.method == "POST"
        super().__init__(self.sent if posted else None, request.FILES if posted else None, **kwargs)

    @property
    def sheet_name(self) -> str | None:
        return self.cleaned_data["sheet"] or None

    @property
    def order_of_dates(self) -> DateOrder | None:
        return _DATE_ORDERS.get(self.cleaned_data["date_order"])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if file := data.get("file"):
            self.source = content = file.read(MAX_BYTES + 1)
            self._start_afresh(kept=_packed(content), kept_name=file.name, text="")
        elif data.get("text", "").strip():
            self.source = data["text"]
            if data.get("kept"):
                self._start_afresh(kept="", kept_name="")
        elif data.get("kept"):
            self.source = _unpacked(data["kept"])
        elif not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste the list."))
        choices = [value for name, value in data.items() if name not in _SOURCE_FIELDS]
        self.sent["seen"] = hashlib.sha256(ascii((self.source, choices)).encode()).hexdigest()
        self.confirmed = "confirm" in self.sent and data.get("seen") == self.sent["seen"]
        return data

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Like `refusals_on`, and the reader's questions become fields of the form."""
        with refusals_on(self):
            try:
                yield
            except SheetNeeded as question:
                self._ask("sheet", _("Sheet"), [(name, name) for name in question.sheets])
                raise
            except DateOrderNeeded:
                orders = [("dmy", _("Day first")), ("mdy", _("Month first"))]
                self._ask("date_order", _("Dates"), orders)
                raise

    def _ask(self, name: str, label: str, choices: Sequence[tuple[str, str]]) -> None:
        self.fields[name].label = label
        self.fields[name].widget = Chips(choices=choices)
        self[name].label = label

    def _start_afresh(self, **values: str) -> None:
        """Answers given about one file say nothing of the next."""
        for name, value in {"sheet": "", "date_order": "", **values}.items():
            self.sent[name] = self.cleaned_data[name] = value


def _packed(content: bytes) -> str:
    packed = base64.b64encode(zlib.compress(content, 3)).decode()
    if len(packed) > _MOST_CARRIED:
        raise forms.ValidationError(
            _("This file is too large to preview. Save it as CSV, or split it in two.")
        )
    return packed


def _unpacked(packed: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(packed), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise forms.ValidationError(_("The file did not arrive whole. Choose it again.")) from None
