"""A final score, given without hands."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.web.fields import Chips, WholeNumberField
from core.web.filters import bdi
from scoring.models import Match, as_side
from scoring.rules import SIDES, Score, Side

_DRAW = "draw"


class ReportForm(forms.Form):
    """It asks who won only where the totals do not show it."""

    def __init__(self, data: QueryDict | None, *, match: Match, prefilled: bool = False) -> None:
        reported = None if match.walkover else match.reported
        super().__init__(data)
        if reported and prefilled:
            self.initial = {**reported.totals._asdict(), "winner": reported.winner or _DRAW}
        self._match, rules = match, match.game_rules
        names = {side: match.side_name(side, insider=True) for side in SIDES}
        for side, name in names.items():
            self.fields[side] = WholeNumberField(label=bdi(name), signed=rules.scores_points)
        if not rules.totals_decide or (reported and reported.winner != reported.totals.leader):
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
