"""The hidden fields that any form which changes a match may carry."""

from django import forms

from core.web.fields import WholeNumberField
from scoring.protocols import LONGEST_WAIT


class WriteForm(forms.Form):
    client_id = forms.CharField(max_length=64, required=False)
    revision = WholeNumberField(required=False)
    void_later = forms.BooleanField(required=False)
    waited = WholeNumberField(required=False, min_value=0, max_value=LONGEST_WAIT)

    def clean_waited(self) -> int:
        return self.cleaned_data["waited"] or 0


class UndoForm(forms.Form):
    takes_back = forms.CharField(max_length=64, required=False)
