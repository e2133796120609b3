"""A hand as the pad sends it, and as the page for correcting one shows it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.errors import Invalid
from core.text.names import whole_number
from core.web.fields import Chips, WholeNumberField
from scoring.presenters.wording import seat_name
from scoring.rules import SEATS, SIDES, HandFacts, Line, Rules
from scoring.rules.auction import BIDS, Auction
from scoring.rules.hands import SUITS, TRUMPS
from scoring.selectors.sheets import Sheet

PASS = "p"


def auction_of(rules: Rules, dealer: int, calls: str) -> Auction:
    """Read calls as the pad writes them: "7.p.8" is a seven, a pass and an eight."""
    auction = rules.auction(dealer)
    words = [word for word in calls.split(".") if word]
    if auction is None or any(word != PASS and whole_number(word) is None for word in words):
        raise Invalid(_("That auction could not be read. Start it again."))
    return auction.spoken(whole_number(word) for word in words)


def trump_choices(rules: Rules) -> list[tuple[str, str]]:
    return [(name, _(label)) for name, label in (TRUMPS if rules.no_trump else SUITS).items()]


class HandForm(forms.Form):
    number = WholeNumberField(required=False, min_value=1)
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES], required=False)
    bid = WholeNumberField(required=False)
    tricks = WholeNumberField(required=False)
    trump = forms.CharField(required=False)
    bidder = WholeNumberField(required=False)
    dealer = WholeNumberField(required=False)
    calls = forms.CharField(required=False, max_length=100)
    redeal = forms.BooleanField(required=False)
    all_passed = forms.BooleanField(required=False)

    def hand(self, rules: Rules) -> HandFacts:
        hand = HandFacts.from_dict(self.cleaned_data)
        if self.cleaned_data["calls"] and hand.dealer is not None:
            auction = auction_of(rules, hand.dealer, self.cleaned_data["calls"])
            hand = replace(hand, auction=auction.calls, bidder=None)
        if hand.redeal or hand.all_passed:
            auction_kept = hand.auction if hand.all_passed else ()
            return HandFacts(
                redeal=True, all_passed=hand.all_passed, dealer=hand.dealer, auction=auction_kept
            )
        return hand


def _number_chips(label: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, coerce=int, empty_value=None, required=False, widget=Chips
    )


class CorrectionForm(forms.Form):
    side = forms.ChoiceField(label=gettext_lazy("Side"), required=False, widget=Chips)
    bid = _number_chips(gettext_lazy("Bid"))
    tricks = _number_chips(gettext_lazy("Tricks that side took"))
    trump = forms.ChoiceField(label=gettext_lazy("Trump"), required=False, widget=Chips)
    bidder = _number_chips(gettext_lazy("Bidder"))
    dealer = _number_chips(gettext_lazy("Dealer"))
    redeal = forms.BooleanField(label=gettext_lazy("This was a redeal"), required=False)

    def __init__(self, data: Any, *, sheet: Sheet, line: Line) -> None:
        initial = {name: fact for name, fact in line.hand.as_dict().items() if fact is not None}
        super().__init__(data, initial={"trump": "", "bidder": "", "dealer": "", **initial})
        self.line = line
        match, rules = sheet.match, sheet.rules
        seats = [(seat, seat_name(match, seat, insider=True)) for seat in SEATS]
        unknown = [("", _("Not recorded"))]
        choices: dict[str, list[tuple[Any, Any]]] = {
            "side": [(side, match.side_name(side, insider=True)) for side in SIDES],
            "bid": [(bid, bid) for bid in BIDS],
            "tricks": [(count, count) for count in range(rules.tricks_in_a_hand + 1)],
            "trump": [*unknown, *trump_choices(rules)],
            "bidder": [*unknown, *seats],
            "dealer": [("", _("In turn")), *seats],
        }
        for name, options in choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = options
        if rules.auction(line.dealer) is None:
            del self.fields["bid"], self.fields["bidder"]

    def hand(self) -> HandFacts:
        """A recorded auction is kept for as long as it still leads to the contract."""
        old, new = self.line.hand, HandFacts.from_dict(self.cleaned_data)
        if new.redeal:
            return (
                old
                if old.redeal and old.dealer == new.dealer
                else HandFacts(redeal=True, dealer=new.dealer)
            )
        if (new.bid, new.bidder, new.dealer) == (old.bid, old.bidder, old.dealer):
            return replace(new, auction=old.auction)
        return new
