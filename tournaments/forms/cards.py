"""What players type to register."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.web.fields import NameField
from tournaments.forms.desk.fields import WordsField
from tournaments.services.field import LONGEST_CONTACT


class RegistrationForm(forms.Form):
    first = NameField(label=gettext_lazy("Your name"))
    alone = forms.BooleanField(label=gettext_lazy("I have no partner yet"), required=False)
    second = NameField(label=gettext_lazy("Your partner's name"), required=False)
    name = NameField(
        label=gettext_lazy("Team name"),
        help_text=gettext_lazy("Optional. Without one, the team goes by your two names."),
        required=False,
    )
    contact = WordsField(
        label=gettext_lazy("Phone or email"),
        help_text=gettext_lazy("Optional. Only the organisers and your own team can see it."),
        max_length=LONGEST_CONTACT,
        required=False,
    )

    def __init__(self, data: QueryDict | None, *, mixer: bool) -> None:
        super().__init__(data)
        if mixer:
            self.fields = {name: self.fields[name] for name in ("first", "contact")}

    def clean_second(self) -> str:
        second: str = self.cleaned_data["second"]
        if self.cleaned_data["alone"]:
            return ""
        if not second:
            raise forms.ValidationError(
                _("Give your partner's name, or tick “I have no partner yet”.")
            )
        return second

    def players(self) -> list[str]:
        return [self.cleaned_data["first"], self.cleaned_data.get("second", "")]

    def team(self) -> str:
        return str(self.cleaned_data.get("name", ""))
