"""A Tarneeb hand as the pad sends it, and as it is corrected."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _

from core.errors import Invalid
from core.text.names import whole_number
from scoring.forms.hands import CorrectionForm, HandForm, chips
from scoring.games.tarneeb.auction import BIDS, Auction
from scoring.games.tarneeb.rules import Tarneeb
from scoring.rules import HandFacts, Rules

PASS = "p"


def auction_of(rules: Rules, dealer: int, calls: str) -> Auction:
    """Read calls as the pad writes them: "7.p.8" is a seven, a pass and an eight."""
    assert isinstance(rules, Tarneeb)
    words = [word for word in calls.split(".") if word]
    if any(word != PASS and whole_number(word) is None for word in words):
        raise Invalid(_("That auction could not be read. Start it again."))
    return rules.auction(dealer).spoken(whole_number(word) for word in words)


class TarneebHandForm(HandForm):
    calls = forms.CharField(required=False, max_length=100)

    def hand(self, rules: Rules) -> HandFacts:
        hand, calls = super().hand(rules), self.cleaned_data["calls"]
        if not calls or hand.dealer is None or (hand.redeal and not hand.all_passed):
            return hand
        return replace(hand, auction=auction_of(rules, hand.dealer, calls).calls, bidder=None)


class TarneebCorrectionForm(CorrectionForm):
    def game_fields(self) -> Mapping[str, forms.Field]:
        assert isinstance(self.rules, Tarneeb)
        shared = super().game_fields()
        fields = {"side": shared["side"], "bid": chips(_("Bid"), [(bid, bid) for bid in BIDS])}
        if self.rules.doubling or self.line.hand.doubled:
            fields["doubled"] = forms.BooleanField(label=_("Doubled"), required=False)
        bidder = chips(_("Bidder"), [("", _("Not recorded")), *self.seat_choices])
        return {**fields, **shared, "bidder": bidder}

    def played(self) -> HandFacts:
        """A recorded auction is kept for as long as it still leads to the contract."""
        old, new = self.line.hand, super().played()
        if (new.bid, new.bidder, new.dealer) == (old.bid, old.bidder, old.dealer):
            return replace(new, auction=old.auction)
        return new


HAND_FORM = TarneebHandForm
CORRECTION_FORM = TarneebCorrectionForm
