from django import forms

from core.web.fields import WholeNumberField
from tournaments.forms.desk.fields import VoidingForm


class LateHandsForm(VoidingForm):
    match = forms.CharField(widget=forms.HiddenInput)
    revision = WholeNumberField(widget=forms.HiddenInput)
    decision = forms.ChoiceField(
        choices=[("count", "count"), ("keep", "keep")], widget=forms.HiddenInput
    )
