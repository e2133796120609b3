"""A hand of 41 as the pad sends it, and as it is corrected."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _

from core.web.filters import bdi
from scoring.forms.hands import CorrectionForm, HandForm
from scoring.games.forty_one.rules import TRICKS
from scoring.rules import SEATS, SIDES, HandFacts, Rules, Side


class FortyOneHandForm(HandForm):
    """Without a script, the pad's form sends `played` and the seats that `failed`."""

    played = forms.BooleanField(required=False)
    failed = forms.TypedMultipleChoiceField(
        choices=[(seat, seat) for seat in SEATS], coerce=int, required=False
    )

    def hand(self, rules: Rules) -> HandFacts:
        hand, failed = super().hand(rules), self.cleaned_data["failed"]
        if self.cleaned_data["played"]:
            return replace(hand, made=tuple(seat not in failed for seat in SEATS))
        return hand


class FortyOneCorrectionForm(CorrectionForm):
    template_name = "forty_one/correction.html"

    def game_fields(self) -> Mapping[str, forms.Field]:
        hand, fields = self.line.hand, dict[str, forms.Field]()
        for seat in SEATS:
            fields[f"bid{seat}"] = forms.TypedChoiceField(
                label=bdi(self.names.seats[seat]),
                choices=[("", "–"), *((bid, bid) for bid in range(1, TRICKS + 1))],
                coerce=int,
                required=False,
                initial=hand.bids[seat] if hand.bids else "",
            )
            fields[f"failed{seat}"] = forms.BooleanField(
                label=_("Failed"), required=False, initial=bool(hand.made) and not hand.made[seat]
            )
        fields["thrown_in"] = forms.BooleanField(label=_("It was thrown in"), required=False)
        return fields

    def sides(self) -> list[tuple[Side, list[tuple[forms.BoundField, forms.BoundField]]]]:
        return [
            (side, [(self[f"bid{seat}"], self[f"failed{seat}"]) for seat in SEATS[index::2]])
            for index, side in enumerate(SIDES)
        ]

    def played(self) -> HandFacts:
        data = self.cleaned_data
        return HandFacts(
            bids=tuple(data[f"bid{seat}"] for seat in SEATS if data[f"bid{seat}"]),
            made=() if data["thrown_in"] else tuple(not data[f"failed{seat}"] for seat in SEATS),
            thrown_in=data["thrown_in"],
            dealer=data["dealer"],
        )


HAND_FORM = FortyOneHandForm
CORRECTION_FORM = FortyOneCorrectionForm
