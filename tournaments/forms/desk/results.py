"""What the desk says of a table's result."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.fields import WholeNumberField
from tournaments.forms.desk.fields import VoidingForm

_SIDES = [("a", "a"), ("b", "b")]


class SeenForm(VoidingForm):
    """What the page showed of the table, so that nobody overwrites what they have not seen."""

    sides = forms.CharField(widget=forms.HiddenInput)
    revision = WholeNumberField(required=False, widget=forms.HiddenInput)


class ScoreForm(SeenForm):
    a = WholeNumberField(signed=True, required=False)
    b = WholeNumberField(signed=True, required=False)
    winner = forms.ChoiceField(choices=_SIDES, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and None in (data["a"], data["b"]):
            raise forms.ValidationError(_("Type the final score of both sides."))
        return data


class WalkoverForm(SeenForm):
    winner = forms.ChoiceField(choices=_SIDES, required=False, widget=forms.HiddenInput)


class MoveForm(forms.Form):
    table = WholeNumberField(label=_("Move to table"))


class ConfirmationsForm(forms.Form):
    """Each result that the page showed, as "match:revision"."""

    results = forms.CharField(widget=forms.HiddenInput)

    def clean_results(self) -> dict[str, int]:
        pairs = (each.partition(":") for each in self.cleaned_data["results"].split())
        return {match: WholeNumberField().clean(revision) for match, _colon, revision in pairs}
