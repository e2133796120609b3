"""Form fields for what people type."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.errors import Invalid
from core.text.names import MAX_NAME_LENGTH, clean_name, whole_number
from core.web.refusals import sentence


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, **kwargs)
        self.widget.attrs.update({"dir": "auto", "autocomplete": "off", "autocapitalize": "words"})

    def to_python(self, value: object) -> str:
        try:
            return clean_name(super().to_python(value) or "")
        except Invalid as refusal:
            raise forms.ValidationError(sentence(refusal)) from refusal


class WholeNumberField(forms.IntegerField):
    """A text input, since browsers throw away Arabic-Indic digits typed into a number input."""

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        # A phone's number pad has no minus sign.
        attrs = {"inputmode": "text" if signed else "numeric", "dir": "ltr", "class": "short"}
        kwargs.setdefault("widget", forms.TextInput(attrs | {"autocomplete": "off"}))
        super().__init__(**kwargs)

    def to_python(self, value: object) -> int | None:
        if value is None or not str(value).strip():
            return None
        number = whole_number(value)
        if number is None:
            raise forms.ValidationError(_("“%(text)s” is not a whole number.") % {"text": value})
        return number


class Chips(forms.RadioSelect):
    """Radio buttons drawn as a row of large buttons."""

    template_name = "forms/chips.html"


class ManyChips(forms.CheckboxSelectMultiple):
    template_name = Chips.template_name
