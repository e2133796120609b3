"""What players type: their names, and a final score."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.fields import Chips, NameField, WholeNumberField
from clubs.templatetags.text import bdi
from scoring.models import Match, as_side
from scoring.rules import SIDES, Score, Side

_DRAW = "draw"


class RegistrationForm(forms.Form):
    first = NameField(label=gettext_lazy("Your name"))
    alone = forms.BooleanField(label=gettext_lazy("I have no partner yet"), required=False)
    second = NameField(label=gettext_lazy("Your partner's name"), required=False)
    name = NameField(
        label=gettext_lazy("Team name"),
        help_text=gettext_lazy("Optional. Without one, the team goes by your two names."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, *, mixer: bool) -> None:
        super().__init__(data)
        if mixer:
            self.fields = {"first": self.fields["first"]}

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


class ReportForm(forms.Form):
    """It asks who won only in a game whose totals do not show it."""

    def __init__(self, data: QueryDict | None, *, match: Match) -> None:
        super().__init__(data)
        self._match, decisive = match, match.game_rules.totals_decide
        names = {side: match.side_name(side, insider=True) for side in SIDES}
        for side, name in names.items():
            self.fields[side] = WholeNumberField(label=bdi(name), signed=decisive)
        if not decisive:
            draw = [(_DRAW, _("A draw"))] if match.draw_allowed else []
            self.fields["winner"] = forms.ChoiceField(
                label=_("Who won?"), choices=[*names.items(), *draw], widget=Chips
            )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        level = self.totals().leader is None
        if self.cleaned_data.get("winner") == _DRAW and not level:
            raise forms.ValidationError(_("A draw has level totals. Check the score."))
        if level and not (self.named_winner() or self._match.draw_allowed):
            raise forms.ValidationError(
                _("The sides are level and this match needs a winner. Play one more hand.")
            )
        return self.cleaned_data

    def totals(self) -> Score:
        return Score(self.cleaned_data["a"], self.cleaned_data["b"])

    def named_winner(self) -> Side | None:
        return as_side(self.cleaned_data.get("winner", ""))
