"""A file or pasted text, previewed and then confirmed."""

import base64
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import Club
from clubs.services.imports import open_file
from clubs.spreadsheets import (
    Choices,
    ColumnNeeded,
    Refused,
    SheetNeeded,
    Subject,
    Table,
    with_columns,
)
from clubs.spreadsheets.table import MAX_COLUMNS
from core.errors import Invalid
from core.spreadsheets.dates import DateOrderNeeded, DateQuestion
from core.spreadsheets.limits import MAX_BYTES
from core.spreadsheets.rows import Sheet, excerpt, row_numbers
from core.web.fields import Chips, WholeNumberField
from core.web.filters import format_names
from core.web.refusals import refusals_on, sentence

# The page carries the file from preview to confirmation, and that request has a size limit too.
_MOST_CARRIED = MAX_BYTES - 2**20
_SAMPLE_CELLS = 3
_ENCODINGS = [
    ("", gettext_lazy("Work it out")),
    ("utf-8", "UTF-8"),
    ("utf-16", "UTF-16"),
    ("cp1256", gettext_lazy("Arabic (Windows-1256)")),
    ("iso8859-6", gettext_lazy("Arabic (ISO 8859-6)")),
    ("mac-arabic", gettext_lazy("Arabic (Mac)")),
    ("cp1252", gettext_lazy("Western (Windows-1252)")),
    ("mac-roman", gettext_lazy("Western (Mac)")),
    ("cp1254", gettext_lazy("Turkish (Windows-1254)")),
]


def _file_help() -> SafeString:
    return format_names(_("An Excel, ods or CSV file, of up to 20 MB."))


@dataclass(frozen=True)
class Column:
    """One of the file's own, with the field that gives its role."""

    field: forms.BoundField
    sample: list[str]


class ImportForm(forms.Form):
    """Render it with clubs/import_form.html. Subclass it to ask more, such as the game.

    if form.is_valid():
        with form.reading():
            table = form.open(club, PLAYERS)
            done = import_player_table(club=club, table=table, dry_run=not form.confirmed, by=by)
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
    sheet = forms.CharField(label=gettext_lazy("Sheet"), required=False, strip=False, widget=Chips)
    encoding = forms.ChoiceField(label=gettext_lazy("Encoding"), required=False, choices=_ENCODINGS)
    header_row = WholeNumberField(
        label=gettext_lazy("Row of the headings"),
        help_text=gettext_lazy("0 if there are none."),
        required=False,
        min_value=0,
    )
    leave_out = forms.CharField(
        label=gettext_lazy("Rows to leave out"),
        required=False,
        max_length=2000,
        widget=forms.TextInput({"dir": "ltr", "autocomplete": "off", "placeholder": "6, 9-11"}),
    )
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    kept_name = forms.CharField(required=False, widget=forms.HiddenInput)
    layout = forms.CharField(required=False, widget=forms.HiddenInput)
    """Which table the roles were drawn for."""
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    """All that the preview rested on."""

    about_the_file: tuple[str, ...] = ("sheet", "leave_out", "encoding", "header_row")
    source: bytes | str = ""
    unchanged = False
    """Nothing has changed since the preview that the person saw."""

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        self.sent = request.POST.copy()
        if ticked := self.sent.getlist("skip"):
            rows = filter(None, [self.sent.get("leave_out", "").strip(), *dict.fromkeys(ticked)])
            self.sent["leave_out"] = ", ".join(rows)
        posted = request.method == "POST"
        super().__init__(self.sent if posted else None, request.FILES if posted else None, **kwargs)
        self.table = Table(Sheet([]))
        self.labels: dict[str, str] = {}
        self.columns: list[Column] = []
        self.problems: list[Invalid] = []
        self.questions: list[str] = []
        self._asked: list[str] = []
        self._roles_sent = False
        self.choices = Choices()
        """Once the table is open, those that open it again."""

    @property
    def confirmed(self) -> bool:
        return self.unchanged and "confirm" in self.sent

    @property
    def settings(self) -> list[forms.BoundField]:
        """The fields that say how to read this file."""
        needless = {
            "game_called": "game" not in self.table.roles,
            "sheet": len(self.table.sheet_names) < 2,
            "encoding": isinstance(self.source, str)
            or bool(self.table.sheet.name or len(self.table.sheet_names) > 1),
        }
        names = () if "sheet" in self._asked else self.about_the_file
        return [self[name] for name in names if not (needless.get(name) or name in self._asked)]

    @property
    def asked(self) -> list[forms.BoundField]:
        """The fields that answer `questions`."""
        return [self[name] for name in self._asked]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if file := data.get("file"):
            self.source = content = file.read(MAX_BYTES + 1)
            self._start_afresh(kept=_packed(content), kept_name=file.name, text="")
        elif data.get("text", "").strip():
            self.source = data["text"].replace("\r\n", "\n")
            if data.get("kept"):
                self._start_afresh(kept="", kept_name="")
        elif data.get("kept"):
            self.source = _unpacked(data["kept"])
        elif not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste the list."))
        return data

    def open(self, club: Club, subject: Subject) -> Table:
        """Open the file as the form says, and give the form a field for each of its columns."""
        self.labels = {role: _(label) for role, label in subject.labels.items()}
        choices = self._choices()
        table = open_file(club, self.source, subject, choices)
        # A mended copy of the file keeps the roles. One with other headings does not.
        same_layout = self.cleaned_data["layout"] == _layout_of(table)
        self._roles_sent = same_layout and any(name.startswith("role") for name in self.sent)
        sent = self._sent_roles() if self._roles_sent else []
        if self._roles_sent:
            table = with_columns(table, subject, {role: f"#{number}" for number, role in sent})
        self._show(table)
        roles = [role for _number, role in sent]
        if twice := next((role for role in roles if roles.count(role) > 1), None):
            raise Invalid(_("Two columns are set as “%(role)s”."), role=self.labels[twice])
        self.choices = table.pinned(choices, self.labels)
        self.sent["seen"] = _digest(self.source, self.choices, self.cleaned_data.get("game"))
        self.unchanged = self.cleaned_data["seen"] == self.sent["seen"]
        return table

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Like `refusals_on`, but with every problem of the file."""
        with refusals_on(self):
            try:
                yield
            except Refused as refused:
                if not self.columns:
                    self._show(refused.table)
                self.add_error(None, sentence(refused))
                for problem in refused.problems:
                    self._sort(problem, refused)

    def _sort(self, problem: Invalid, refused: Refused) -> None:
        """A question is answered on the page. Anything else is wrong with the file."""
        if isinstance(refused, SheetNeeded):
            self._asked.append("sheet")
        elif isinstance(problem, DateOrderNeeded):
            self._asked.append("date_order")
            order = self.fields["date_order"]
            order.widget = Chips(choices=order.widget.choices[1:])
        elif isinstance(problem, DateQuestion):
            self._asked += [] if "date" in self._asked else ["date"]
        elif problem is not refused.table.doubt:
            self.problems.append(problem)
            return
        self.questions.append(self._in_words(problem))

    def _choices(self) -> Choices:
        data = self.cleaned_data
        return Choices(
            sheet=data["sheet"] or None,
            encoding=data["encoding"] or None,
            header_row=data["header_row"],
            date_order=data.get("date_order") or None,
            date=data.get("date"),
            leave_out=row_numbers(data["leave_out"] or ""),
            game_called=data.get("game_called") or None,
        )

    def _sent_roles(self) -> list[tuple[int, str]]:
        sent = ((number, self.sent.get(f"role{number}")) for number in range(1, MAX_COLUMNS + 1))
        return [(number, str(role)) for number, role in sent if role in self.labels]

    def _show(self, table: Table) -> None:
        self.table = table
        self.fields["sheet"].widget.choices = [(name, name) for name in table.sheet_names]
        self.sent["sheet"] = table.sheet.name
        if table.sheet.encoding and not self.cleaned_data["encoding"]:
            found = table.sheet.encoding.removesuffix("-sig")
            guess = ("", dict(_ENCODINGS).get(found, found.upper()))
            rest = [each for each in _ENCODINGS[1:] if each[0] != found]
            self.fields["encoding"].widget.choices = [guess, *rest]
        self.fields["header_row"].widget.attrs["placeholder"] = (
            table.header.number if table.header else 0
        )
        role_at = {at: role for role, at in table.roles.items()}
        choices = [("", _("Not used")), *self.labels.items()]
        for at, heading in enumerate(table.headings):
            name, sample = f"role{at + 1}", list(map(excerpt, table.values(at)[:_SAMPLE_CELLS]))
            if not (sample or at in role_at or (table.header and table.header.cell(at))):
                continue
            own, column = heading.removesuffix(f"#{at + 1}").strip(), _("Column %(number)s")
            label = own if own == heading else f"{column % {'number': at + 1}}: {own}".rstrip(": ")
            self.fields[name] = forms.ChoiceField(
                label=excerpt(label), choices=choices, required=False
            )
            if not self._roles_sent:
                self.sent[name] = role_at.get(at, "")
            self.columns.append(Column(self[name], sample))
        self.sent["layout"] = _layout_of(table) if self.columns else ""

    def _in_words(self, problem: Invalid) -> str:
        """The API names a role by its key, which means nothing to someone at a page."""
        if not isinstance(problem, ColumnNeeded):
            return sentence(problem)
        if self._roles_sent and (label := self.labels.get(str(problem.values["column"]))):
            return _("No column is set as “%(role)s”.") % {"role": label}
        return _("Kaboot is not sure what each column holds. Check its guesses, then preview.")

    def _start_afresh(self, **values: str) -> None:
        """Answers given about one file say nothing of the next."""
        if self.cleaned_data.get("seen") or self.cleaned_data.get("kept"):
            for name in self.about_the_file:
                self.sent[name], self.cleaned_data[name] = "", None
        for name, value in values.items():
            self.sent[name] = self.cleaned_data[name] = value


def _layout_of(table: Table) -> str:
    return _digest(table.signature, len(table.headings))


def _digest(*things: object) -> str:
    return hashlib.sha256(ascii(things).encode()).hexdigest()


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
