"""Fields that several of the desk's forms use."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.text.names import tidy

_SIGNS = str.maketrans({"٫": ".", ",": ".", "−": "-"})


class _TypedNumber(forms.Field):
    """In any script's digits and with either decimal mark."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"inputmode": "decimal", "dir": "ltr", "class": "short", "autocomplete": "off"}
        super().__init__(widget=forms.TextInput(attrs), **kwargs)

    def clean(self, value: object) -> Any:
        return super().clean("" if value is None else tidy(str(value)).translate(_SIGNS))


class MoneyField(_TypedNumber, forms.DecimalField):
    def clean(self, value: object) -> Any:
        if re.fullmatch(r"\s*[1-9]\d*,\d{3}\s*", str(value)):
            raise forms.ValidationError(
                _("Leave out the comma between thousands, or use a point for decimals.")
            )
        return super().clean(value)

    def prepare_value(self, value: object) -> object:
        return f"{value.normalize():f}" if isinstance(value, Decimal) else value


class PointsField(_TypedNumber, forms.FloatField):
    def prepare_value(self, value: object) -> object:
        return f"{value:g}" if isinstance(value, float) else value


class WordsField(forms.CharField):
    """A line of someone's own text, in either direction of writing."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}), **kwargs)


class MomentField(forms.DateTimeField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(widget=widget, **kwargs)


class VoidingForm(forms.Form):
    """For a change that may undo later matches of a bracket."""

    void_later = forms.BooleanField(required=False, widget=forms.HiddenInput)
