"""Settling a tie, and ruling on one entry."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.fields import WholeNumberField
from tournaments.forms.desk.fields import WordsField
from tournaments.selectors import Listed


class ReasonForm(forms.Form):
    reason = WordsField(label=_("Reason"), help_text=_("Everyone can read it."), max_length=200)


class EntryRulingForm(ReasonForm):
    entry = forms.TypedChoiceField(coerce=int)
    field_order = ["entry"]

    def __init__(self, data: Any, *, prefix: str, label: str, entries: Sequence[Listed]) -> None:
        super().__init__(data, prefix=prefix)
        self.entries = entries
        choices = [("", "—"), *((entry.id, entry.name) for entry in entries)]
        self.fields["entry"] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class TieForm(ReasonForm):
    """A box for the place of each entry that is level."""

    def __init__(self, data: Any, *, prefix: str, entries: Sequence[Listed]) -> None:
        super().__init__(data, prefix=prefix)
        self.level = [entry.id for entry in entries]
        for entry in entries:
            self.fields[str(entry.id)] = WholeNumberField(label=entry.name, required=False)

    @property
    def places(self) -> list[forms.BoundField]:
        return [self[str(pk)] for pk in self.level]

    def clean(self) -> dict[str, Any]:
        given = {pk: self.cleaned_data.get(str(pk)) for pk in self.level}
        places = {pk: place for pk, place in given.items() if place is not None}
        order = sorted(places, key=places.__getitem__)
        if len(set(places.values())) < len(places):
            raise forms.ValidationError(_("Two of them have the same number."))
        if len(order) < 2:
            raise forms.ValidationError(_("Number at least two of them, starting with the best."))
        return {**self.cleaned_data, "order": order}
