"""A hand as the pad sends it, and as the page for correcting one shows it.

Each game's forms.py builds on these.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.web.fields import Chips, WholeNumberField
from scoring.presenters.wording import Narrator
from scoring.rules import SIDES, HandFacts, Line, Rules, part_of
from scoring.rules.hands import SUITS, TRUMPS
from scoring.selectors.sheets import Sheet


def trump_choices(rules: Rules) -> list[tuple[str, str]]:
    return [(name, _(label)) for name, label in (TRUMPS if rules.no_trump else SUITS).items()]


class ListField(forms.CharField):
    """Values with commas between them, as a script sends an array."""

    def __init__(self, each: forms.Field) -> None:
        super().__init__(required=False, max_length=100)
        self.each = each

    def clean(self, value: object) -> list[Any]:
        text = super().clean(value)
        values = map(self.each.clean, text.split(",") if text else ())
        return [value for value in values if value is not None]


class HandForm(forms.Form):
    """It takes any fact, so that the rules can refuse one by name."""

    number = WholeNumberField(required=False, min_value=1)
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES], required=False)
    bid = WholeNumberField(required=False)
    tricks = WholeNumberField(required=False)
    trump = forms.CharField(required=False)
    bidder = WholeNumberField(required=False)
    dealer = WholeNumberField(required=False)
    redeal = forms.BooleanField(required=False)
    all_passed = forms.BooleanField(required=False)
    doubled = forms.BooleanField(required=False)
    bids = ListField(WholeNumberField(required=False))
    made = ListField(forms.BooleanField(required=False))
    thrown_in = forms.BooleanField(required=False)
    adjust = ListField(WholeNumberField())

    def hand(self, rules: Rules) -> HandFacts:
        """The button for a redeal is in the same form as whatever had been tapped before it."""
        hand = HandFacts.from_dict(self.cleaned_data)
        if hand.redeal or hand.all_passed:
            return HandFacts(redeal=True, all_passed=hand.all_passed, dealer=hand.dealer)
        return hand


def hand_form(rules: Rules, data: QueryDict) -> HandForm:
    form: HandForm = part_of(rules.game, "forms", "HAND_FORM")(data)
    return form


def as_posted(hand: HandFacts) -> dict[str, str]:
    """The fields from which `HandForm` reads this hand's result."""
    return {
        name: ",".join(map(str, fact)) if isinstance(fact, tuple) else str(fact)
        for name, fact in hand.given.items()
        if name in HandForm.base_fields and name not in ("trump", "bidder", "dealer")
    }


def chips(
    label: str, choices: Iterable[tuple[Any, Any]], coerce: Callable[[Any], Any] = int
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, empty_value=None, required=False, widget=Chips
    )


class CorrectionForm(forms.Form):
    """The game's own fields, and then those that any hand has."""

    def __init__(self, data: Any, *, sheet: Sheet, line: Line) -> None:
        self.line, self.rules = line, sheet.rules
        self.names = Narrator(sheet.match, insider=True)
        super().__init__(data, initial={"trump": "", "bidder": "", "dealer": "", **line.hand.given})
        self.fields.update(self.game_fields())
        self.fields["dealer"] = chips(_("Dealer"), [("", _("In turn")), *self.seat_choices])
        self.fields["redeal"] = forms.BooleanField(label=_("This was a redeal"), required=False)

    @property
    def seat_choices(self) -> list[tuple[int, str]]:
        return list(enumerate(self.names.seats))

    def game_fields(self) -> Mapping[str, forms.Field]:
        """Unless a game says otherwise: a side, its tricks, and trump."""
        counts = range(self.rules.tricks_in_a_hand + 1)
        return {
            "side": chips(_("Side"), list(self.names.sides.items()), str),
            "tricks": chips(_("Tricks that side took"), [(count, count) for count in counts]),
            "trump": chips(_("Trump"), [("", _("Not recorded")), *trump_choices(self.rules)], str),
        }

    def played(self) -> HandFacts:
        return HandFacts.from_dict(self.cleaned_data)

    def hand(self) -> HandFacts:
        old, dealer = self.line.hand, self.cleaned_data["dealer"]
        if not self.cleaned_data["redeal"]:
            return self.played()
        return old if old.redeal and old.dealer == dealer else HandFacts(redeal=True, dealer=dealer)


def correction_form(data: Any, *, sheet: Sheet, line: Line) -> CorrectionForm:
    of_the_game: type[CorrectionForm] = part_of(sheet.match.game, "forms", "CORRECTION_FORM")
    return of_the_game(data, sheet=sheet, line=line)
