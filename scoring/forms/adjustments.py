"""An adjustment, to add or to correct."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.web.fields import WholeNumberField
from core.web.filters import bdi
from scoring.presenters.wording import Narrator
from scoring.rules import SIDES, HandFacts, Side
from scoring.rules.adjustments import MAX_NOTE_LENGTH
from scoring.selectors.sheets import Sheet

_NOTHING = HandFacts()


class AdjustmentForm(forms.Form):
    template_name = "scoring/adjustment_form.html"

    def __init__(self, data: Any, *, sheet: Sheet, old: HandFacts = _NOTHING) -> None:
        amounts = {f"adjust{column}": amount or None for column, amount in enumerate(old.adjust)}
        super().__init__(data, initial={**amounts, "note": old.note})
        self._columns, self._dealer = range(len(sheet.rules.columns)), old.dealer
        names = Narrator(sheet.match, insider=True)
        for column in self._columns:
            self.fields[f"adjust{column}"] = WholeNumberField(
                label=bdi(names.column_name(column)), signed=True, required=False
            )
        self.fields["note"] = forms.CharField(
            label=_("Note"),
            help_text=_("Optional. Everyone who can watch the match will see it."),
            max_length=MAX_NOTE_LENGTH,
            required=False,
            widget=forms.TextInput({"dir": "auto"}),
        )

    def sides(self) -> list[tuple[Side, list[forms.BoundField]]]:
        return [
            (side, [self[f"adjust{column}"] for column in self._columns[index::2]])
            for index, side in enumerate(SIDES)
        ]

    def hand(self) -> HandFacts:
        amounts = tuple(self.cleaned_data[f"adjust{column}"] or 0 for column in self._columns)
        return HandFacts(adjust=amounts, note=self.cleaned_data["note"], dealer=self._dealer)
