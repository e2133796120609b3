"""The details of a match, for starting one and for putting one right."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.web.editing import EditForm
from core.web.fields import Chips, NameField
from scoring.forms.house_rules import RulesForm
from scoring.models import SEAT_FIELDS, Match
from scoring.presenters.wording import unnamed_seat
from scoring.rules import SEATS, Rules
from scoring.services import Details


def _player_field(label: str) -> NameField:
    field = NameField(label=label, required=False)
    field.widget.attrs["list"] = "known-players"
    return field


class MatchForm(forms.Form):
    name_a = NameField(label=gettext_lazy("Team name"), required=False)
    name_b = NameField(label=gettext_lazy("Team name"), required=False)
    dealer = forms.TypedChoiceField(
        label=gettext_lazy("First dealer"),
        choices=lambda: [("", _("At random")), *((seat, unnamed_seat(seat)) for seat in SEATS)],
        coerce=int,
        empty_value=None,
        required=False,
        initial="",
        widget=Chips,
    )

    def __init__(self, data: Any, *, rules: Rules, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        for seat, name in enumerate(SEAT_FIELDS):
            self.fields[name] = _player_field(unnamed_seat(seat))
        self.rules_form = RulesForm(data, rules=rules)

    def is_valid(self) -> bool:
        return super().is_valid() & self.rules_form.is_valid()

    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in SEAT_FIELDS]

    def details(self) -> Details:
        data = self.cleaned_data
        return Details(
            players=self.names(),
            sides={"a": data["name_a"], "b": data["name_b"]},
            dealer=data["dealer"],
            rules=self.rules_form.rules(),
            played_at=data.get("played_at") if "played_at" in self.changed_data else None,
            friendly=data.get("friendly"),
        )


class MatchEditForm(MatchForm, EditForm):
    """Bind and render it in the club's time zone."""

    played_at = forms.DateTimeField(
        label=gettext_lazy("Played at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    friendly = forms.BooleanField(
        label=gettext_lazy("A friendly: leave it out of the rankings"), required=False
    )

    def __init__(self, data: Any, *, match: Match) -> None:
        initial = {
            **dict(zip(SEAT_FIELDS, match.player_names(insider=True), strict=True)),
            "name_a": match.name_a,
            "name_b": match.name_b,
            "dealer": match.first_dealer,
            "played_at": _to_the_minute(match.played_at),
            "friendly": match.friendly,
        }
        super().__init__(data, rules=match.game_rules, initial=initial)
        dealer = self.fields["dealer"]
        assert isinstance(dealer, forms.ChoiceField)
        names = match.player_names(insider=True)
        dealer.choices = [(seat, names[seat] or unnamed_seat(seat)) for seat in SEATS]

    def parts(self) -> Sequence[forms.Form]:
        return [self, self.rules_form]

    def governed(self) -> dict[str, list[str]]:
        return self.rules_form.governed()


class NewcomersForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["first"] = _player_field(_("Player"))
        self.fields["second"] = _player_field(_("Partner"))

    def names(self) -> list[str]:
        return [self.cleaned_data["first"], self.cleaned_data["second"]]


def _to_the_minute(time: datetime) -> datetime:
    return timezone.localtime(time).replace(second=0, microsecond=0)
