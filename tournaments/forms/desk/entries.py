"""Entries, as the desk adds and changes them."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.editing import EditForm
from core.web.fields import NameField, WholeNumberField
from tournaments.forms.desk.fields import PointsField, WordsField
from tournaments.models import Entry, Stage
from tournaments.services import Seeding


class NewEntryForm(forms.Form):
    first = NameField(label=_("Player 1"))
    second = NameField(label=_("Player 2"), required=False)
    name = NameField(label=_("Team name"), required=False)


class EntryForm(EditForm):
    prefix = "entry"

    name = NameField(label=_("Team name"), required=False)
    contact = WordsField(label=_("Phone or email"), help_text=_("Never public."), required=False)
    seed = WholeNumberField(label=_("Seed"), required=False)
    fixed_table = WholeNumberField(
        label=_("Fixed table"),
        help_text=_("For someone who cannot move between tables."),
        required=False,
    )

    def __init__(self, data: Any, *, entry: Entry) -> None:
        super().__init__(data, initial={name: getattr(entry, name) for name in self.base_fields})
        self.entry = entry
        if entry.second_id is None:
            del self.fields["name"]
        if entry.seed is None or entry.tournament.status != Stage.OPEN:
            del self.fields["seed"]

    def clean_fixed_table(self) -> int:
        return self.cleaned_data["fixed_table"] or 0


class SubstituteForm(forms.Form):
    leaving = NameField(label=_("Who goes out"))
    joining = NameField(label=_("Who comes in"))
    number = WholeNumberField(label=_("For this round only"), required=False)


class SkipForm(forms.Form):
    prefix = "skip"

    number = WholeNumberField(label=_("Round to miss"))
    half_bye = forms.BooleanField(label=_("Score it as a draw (a half bye)"), required=False)


class PenaltyForm(forms.Form):
    points = PointsField(label=_("Match points to take off"))
    reason = WordsField(label=_("Reason"), max_length=200)


class SeedingForm(forms.Form):
    method = forms.ChoiceField(choices=Seeding.choices, widget=forms.HiddenInput)


class DrawForm(forms.Form):
    balanced = forms.BooleanField(required=False, widget=forms.HiddenInput)
    singles = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_singles(self) -> list[int]:
        return [WholeNumberField().clean(each) for each in self.cleaned_data["singles"] or ()]
