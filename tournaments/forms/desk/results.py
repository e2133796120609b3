"""What the desk says of a table's result."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.fields import WholeNumberField
from scoring.rules import Result
from tournaments.forms.desk.fields import VoidingForm

_SIDES = [("a", "a"), ("b", "b")]


class SeenForm(VoidingForm):
    """What the page showed of the table, so that nobody overwrites what they have not seen."""

    sides = forms.CharField(widget=forms.HiddenInput)
    revision = WholeNumberField(required=False, widget=forms.HiddenInput)


class ScoreForm(SeenForm):
    """`confirm` is the Confirm button, and holds the revision that was shown beside it."""

    a = WholeNumberField(signed=True, required=False)
    b = WholeNumberField(signed=True, required=False)
    winner = forms.ChoiceField(choices=_SIDES, required=False)
    early = forms.CharField(required=False)
    confirm = WholeNumberField(required=False)

    def __init__(self, data: Any, *, standing: Result | None = None) -> None:
        super().__init__(data)
        self.standing = standing

    @property
    def only_confirms(self) -> bool:
        """Whether Confirm was pressed with no other result typed than the one that stands."""
        data, result = self.cleaned_data, self.standing
        if data["confirm"] is None or result is None:
            return False
        typed = data["a"], data["b"]
        same = typed == result.totals and data["winner"] in ("", result.winner)
        return same or typed == (None, None)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and None in (data["a"], data["b"]) and not self.only_confirms:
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
