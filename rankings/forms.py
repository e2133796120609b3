"""The forms of the rankings' pages."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.forms.imports import ImportForm
from core.text.names import tidy, whole_number
from core.web.editing import EditForm
from core.web.fields import Chips, ManyChips, NameField, WholeNumberField
from rankings.models import Season
from scoring.models import game_choices


class ResultsImportForm(ImportForm):
    game = forms.ChoiceField(label=gettext_lazy("Game"), choices=game_choices, widget=Chips)
    date = forms.DateField(
        label=gettext_lazy("Date for rows that have none"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    date_order = forms.ChoiceField(
        label=gettext_lazy("Order of day and month"),
        required=False,
        choices=[
            ("", gettext_lazy("Work it out")),
            ("dmy", gettext_lazy("Day first")),
            ("mdy", gettext_lazy("Month first")),
        ],
    )
    game_called = forms.CharField(
        label=gettext_lazy("What the file calls this game"),
        help_text=gettext_lazy("Only if its rows are left out as another game's."),
        required=False,
        max_length=60,
    )
    about_the_file = ("date", "date_order", "game_called", *ImportForm.about_the_file)

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request, **kwargs)
        self.fields["text"].label = _("Or paste the rows, with their header")

    @property
    def rows_to_replace(self) -> list[int]:
        """The rows that were ticked in a preview of this very file."""
        ticked = self.sent.getlist("replace") if self.unchanged else []
        return list(filter(None, map(whole_number, ticked)))


class SeasonForm(EditForm):
    name = NameField(label=gettext_lazy("Name"))
    starts_on = forms.DateField(
        label=gettext_lazy("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    ends_on = forms.DateField(
        label=gettext_lazy("Last day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    points = forms.CharField(
        label=gettext_lazy("League points"),
        help_text=gettext_lazy("For first place in a tournament, then second, and so on."),
        max_length=2000,
        widget=forms.TextInput({"dir": "ltr", "autocomplete": "off"}),
    )
    best_results = WholeNumberField(
        label=gettext_lazy("Best results that count"),
        help_text=gettext_lazy("So that a missed night costs nothing. Leave empty to count all."),
        required=False,
    )

    def __init__(self, data: Any, *, season: Season) -> None:
        initial = {name: getattr(season, name) for name in self.base_fields}
        super().__init__(data, initial=initial | {"points": ", ".join(map(str, season.points))})
        self.season = season

    def clean_points(self) -> list[int]:
        words = re.findall(r"[^\s,;،]+", self.cleaned_data["points"])
        points = [number for word in words if (number := whole_number(word)) is not None]
        if len(points) < len(words):
            raise forms.ValidationError(_("Give whole numbers, such as 10, 6, 3, 1."))
        return points


class AttendanceForm(forms.Form):
    players = forms.Field(
        label=gettext_lazy("Tick everyone who has come"), required=False, widget=ManyChips
    )
    others = forms.CharField(
        label=gettext_lazy("Anyone else"),
        help_text=gettext_lazy("One name on each line."),
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto", "autocapitalize": "words"}),
    )

    def __init__(self, data: Any, *, here: list[str], offered: list[str]) -> None:
        super().__init__(data, initial={"players": here})
        names = dict.fromkeys([*offered, *here])
        self.fields["players"].widget.choices = [(name, name) for name in names]
        if not names:
            del self.fields["players"]
            self.fields["others"].label = _("Names")

    def names(self) -> list[str]:
        typed = names_in(self.cleaned_data["others"])
        return [*(self.cleaned_data.get("players") or []), *typed]


def names_in(text: str) -> list[str]:
    return [name for name in map(tidy, re.split(r"[\n,،]", text)) if name]
